package dev.pulumiproxmox.simulator.storage;

import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.List;
import java.util.Set;

/** How each type of storage names, rounds and clones its volumes. */
public enum StorageType {
    DIR(Layout.FILES, "directory", 512),
    LVMTHIN(Layout.DEVICES, "lvm", 4 * Sizes.MIB),
    LVM(Layout.DEVICES, "lvm", 4 * Sizes.MIB),
    ZFSPOOL(Layout.DEVICES, "zfs", Sizes.MIB),
    RBD(Layout.DEVICES, "rbd", Sizes.MIB),
    NFS(Layout.FILES, "directory", 512),
    CIFS(Layout.FILES, "directory", 512),
    BTRFS(Layout.FILES, "directory", 512),
    /** It has only the LUNs that a test adds. */
    ISCSI(Layout.LUNS, "iscsi", 512),
    /** It lists {@code import} as its content, and is read-only. */
    ESXI(Layout.LUNS, "esxi", 512),
    /** LINSTOR's third-party plugin, which names a disk {@code pm-1a2b3c4d_100}. */
    DRBD(Layout.RANDOM_NAMES, "PVE", 4 * Sizes.KIB);

    enum Layout {
        FILES,
        DEVICES,
        LUNS,
        RANDOM_NAMES
    }

    private final Layout layout;
    private final String noun;
    private final long allocationUnit;

    StorageType(Layout layout, String noun, long allocationUnit) {
        this.layout = layout;
        this.noun = noun;
        this.allocationUnit = allocationUnit;
    }

    public String apiName() {
        return Text.lower(name());
    }

    /** Whether it is a mounted file system, which is what uploads need. */
    public boolean isDirectory() {
        return layout == Layout.FILES;
    }

    public boolean allocates() {
        return layout != Layout.LUNS;
    }

    /** The formats that a copy may keep. */
    public List<String> formats() {
        return isDirectory() && this != BTRFS ? List.of("raw", "qcow2", "vmdk") : List.of("raw");
    }

    public long roundUp(long bytes) {
        return Sizes.roundUp(bytes, allocationUnit);
    }

    /** Without base images there are no linked clones. */
    public boolean hasBases() {
        return allocates() && this != LVM && this != DRBD;
    }

    public boolean allowsLinkedClone(VolumeName volume, boolean ofSnapshot) {
        return this == BTRFS || (ofSnapshot ? this == LVMTHIN || this == RBD : volume.isBase());
    }

    /** A linked clone in a plain directory is a qcow2 file, which a container cannot mount. */
    public boolean linksRawVolumes() {
        return hasBases() && (this == BTRFS || !isDirectory());
    }

    /** The format of a container's new volume. A size of zero asks a directory for a plain folder. */
    public String containerFormat(long size) {
        return this == ZFSPOOL || (isDirectory() && size == 0) ? "subvol" : "raw";
    }

    public boolean hasSnapshots(String format) {
        return format.equals("qcow2") || (allocates() && this != LVM && (this == BTRFS || !isDirectory()));
    }

    /** Whether QEMU uses io_uring here unless it is told otherwise. */
    public boolean allowsIoUring() {
        return this != LVM && this != CIFS;
    }

    boolean isAlwaysShared() {
        return Set.of(RBD, NFS, CIFS, ISCSI, DRBD).contains(this);
    }

    /** On LVM-thin and btrfs a linked clone is a snapshot that outlives its origin, so it does not name its base. */
    boolean clonesNameBase() {
        return hasBases() && this != LVMTHIN && this != BTRFS;
    }

    Layout layout() {
        return layout;
    }

    /** What the plugin's errors call it. */
    String noun() {
        return noun;
    }
}
