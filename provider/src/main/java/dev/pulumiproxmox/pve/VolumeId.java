package dev.pulumiproxmox.pve;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A volume or a file on a storage: {@code local-lvm:vm-100-disk-0}, {@code local:iso/debian.iso}.
 *
 * @param name all after the colon
 */
public record VolumeId(String storage, String name) {
    /** The id of a storage, as a regular expression. */
    public static final String STORAGE_NAME = "[A-Za-z][A-Za-z0-9_.-]*[A-Za-z0-9]";

    /** The highest VMID, which is kept as the owner of volumes that belong to no guest. */
    public static final int NO_GUEST = 999_999_999;

    private static final Pattern ID = Pattern.compile("([a-zA-Z][a-zA-Z0-9._-]*):(.+)");
    private static final Pattern FILE = Pattern.compile("(iso|import|snippets|vztmpl|backup)/.+");
    private static final Pattern CLOUD_INIT = Pattern.compile("(vm-\\d+-)?cloudinit(\\.\\w+)?");
    private static final Pattern LUN = Pattern.compile("(\\d+\\.){3}.+|lun\\d+");
    private static final Pattern OWNER_DIRECTORY = Pattern.compile("(?:.*/)?(\\d{1,9})/[^/]+");
    private static final Pattern OWNER_IN_NAME = Pattern.compile("(?:vm|base|subvol|basevol)-(\\d{1,9})-.*");

    /** Empty for a drive's content that is not on a storage: a host path, {@code none} or {@code cdrom}. */
    public static Optional<VolumeId> parse(String text) {
        Matcher parts = ID.matcher(text);
        return parts.matches() ? Optional.of(new VolumeId(parts.group(1), parts.group(2))) : Optional.empty();
    }

    /**
     * A file that no VM owns.
     *
     * @param content {@code iso}, {@code import} or {@code vztmpl}
     */
    public static VolumeId file(String storage, String content, String fileName) {
        return new VolumeId(storage, content + "/" + fileName);
    }

    public static boolean isHostPath(String text) {
        return text.startsWith("/");
    }

    /** The storage content type that it belongs to: {@code iso}, {@code import} and so on, else {@code images}. */
    public String content() {
        Matcher file = FILE.matcher(name);
        return file.matches() ? file.group(1) : "images";
    }

    public String fileName() {
        return name.substring(name.lastIndexOf('/') + 1);
    }

    /** The format that a disk's name shows. One without an extension is a raw block device. */
    public String format() {
        return name.endsWith(".qcow2") ? "qcow2" : name.endsWith(".vmdk") ? "vmdk" : "raw";
    }

    /**
     * The VM that frees this volume when it is destroyed. A linked clone's volume belongs to the clone, although it
     * starts with the name of its base.
     */
    public OptionalInt owner() {
        if (FILE.matcher(name).matches()) return OptionalInt.empty();
        Matcher owner = OWNER_DIRECTORY.matcher(name);
        if (!owner.matches()) owner = OWNER_IN_NAME.matcher(fileName());
        return owner.matches() ? OptionalInt.of(Integer.parseInt(owner.group(1))) : OptionalInt.empty();
    }

    /** Whether only its storage can tell who owns this disk. An iSCSI LUN has no owner. */
    public boolean hidesOwner() {
        return content().equals("images")
                && owner().isEmpty()
                && !LUN.matcher(name).matches();
    }

    public boolean isOwnedBy(int vmId) {
        return owner().equals(OptionalInt.of(vmId));
    }

    /**
     * Whether the name refers to a base image. On LVM-thin a linked clone's name does not, and the clone does not need
     * its base.
     */
    public boolean isLinkedClone() {
        return owner().isPresent() && name.matches("(\\d+/)?base(vol)?-[^/]+/.+");
    }

    /** Whether it is a template's read-only disk, by the names of Proxmox's own storage types. */
    public boolean isBaseImage() {
        return content().equals("images") && fileName().matches("base(vol)?-.*");
    }

    /** Whether it is Proxmox's own cloud-init drive, or a request to create one. */
    public boolean isCloudInitDrive() {
        return name.contains("cloudinit")
                && content().equals("images")
                && CLOUD_INIT.matcher(fileName()).matches();
    }

    @Override
    public String toString() {
        return storage + ":" + name;
    }
}
