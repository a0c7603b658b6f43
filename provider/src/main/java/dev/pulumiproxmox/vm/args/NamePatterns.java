package dev.pulumiproxmox.vm.args;

/** The forms of names that several settings share. None lets a comma or an equals sign into a property string. */
public final class NamePatterns {
    public static final String CDROM = "ide[0-3]|sata[0-5]|scsi([12]?[0-9]|30)";
    public static final String DRIVE = CDROM + "|virtio([0-9]|1[0-5])";
    static final String ANY_CASE_DRIVE = "(?i)" + DRIVE;
    static final String NODE = "[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?";
    static final String DNS_NAME = "(?=.{1,253}$)" + NODE + "(\\." + NODE + ")*";
    static final String STORAGE = "[A-Za-z][A-Za-z0-9_.-]*[A-Za-z0-9]";
    static final String VOLUME = STORAGE + ":(?![0-9.]+$)[^,=\\p{Cntrl}]+";
    static final String VOLUME_OR_PATH = VOLUME + "|/[^,=\\p{Cntrl}]+";
    static final String MEDIUM = "none|cdrom|" + VOLUME;
    static final String CONFIG_ID = "[A-Za-z][A-Za-z0-9_-]+";
    static final String MAC = "(?i)[0-9a-f][02468ace]([:-][0-9a-f]{2}){5}";
    static final String RANGE = "[0-9]{1,4}(-[0-9]{1,4})?";
    private static final String PCI_ADDRESS = "([0-9a-f]{4,8}:)?[0-9a-f]{2}:[0-9a-f]{2}(\\.[0-9a-f])?";
    static final String PCI_ADDRESSES = "(?i)" + PCI_ADDRESS + "(;" + PCI_ADDRESS + "){0,15}";

    private NamePatterns() {}
}
