package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.guest.args.GuestPatterns;

/** The forms of names that only the settings of a VM have. None lets a comma or an equals sign into a property string. */
public final class NamePatterns {
    public static final String CDROM = "ide[0-3]|sata[0-5]|scsi([12]?[0-9]|30)";
    public static final String DRIVE = CDROM + "|virtio([0-9]|1[0-5])";
    static final String ANY_CASE_DRIVE = "(?i)" + DRIVE;
    static final String MEDIUM = "none|cdrom|" + GuestPatterns.VOLUME;
    static final String CONFIG_ID = "[A-Za-z][A-Za-z0-9_-]+";
    private static final String PCI_ADDRESS = "([0-9a-f]{4,8}:)?[0-9a-f]{2}:[0-9a-f]{2}(\\.[0-9a-f])?";
    static final String PCI_ADDRESSES = "(?i)" + PCI_ADDRESS + "(;" + PCI_ADDRESS + "){0,15}";

    private NamePatterns() {}
}
