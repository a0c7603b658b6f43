package dev.pulumiproxmox.pve;

import static dev.pulumiproxmox.pve.StorageTraits.Ability.ALLOCATE;
import static dev.pulumiproxmox.pve.StorageTraits.Ability.GROW_BASE;
import static dev.pulumiproxmox.pve.StorageTraits.Ability.IO_URING;
import static dev.pulumiproxmox.pve.StorageTraits.Ability.LINKED_CLONE;
import static dev.pulumiproxmox.pve.StorageTraits.Ability.RAW_SNAPSHOT;
import static dev.pulumiproxmox.pve.StorageTraits.Ability.UPLOAD;

import com.google.common.math.LongMath;
import java.math.RoundingMode;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a type of storage can do, as pve-storage's plugins and qemu-server define it. A type that is not listed here,
 * such as a third-party plugin's, is assumed to be able to do everything, so that nothing is refused on a guess.
 *
 * @param formats those that a new disk may have
 * @param unitBytes what a new volume's size is rounded up to; 0 if that is not known
 */
public record StorageTraits(String type, Set<Ability> abilities, Set<String> formats, long unitBytes) {
    enum Ability {
        /** It makes new disks. iSCSI only offers the LUNs that its target has. */
        ALLOCATE,
        /** It is a directory, so it takes uploads and downloads. */
        UPLOAD,
        /** A template's disks become base images, of which linked clones can be made. */
        LINKED_CLONE,
        /** A base image can still be resized. A directory makes it immutable, and btrfs read-only. */
        GROW_BASE,
        /** It takes snapshots of raw disks. A qcow2 file keeps its own. */
        RAW_SNAPSHOT,
        /** QEMU may use io_uring on it. */
        IO_URING
    }

    private static final long SECTOR = 512;
    private static final long MIB = 1 << 20;
    private static final String FILES = "raw qcow2 vmdk";

    private static final Map<String, StorageTraits> TABLE = Stream.of(
                    row("dir", FILES, SECTOR, ALLOCATE, UPLOAD, LINKED_CLONE, IO_URING),
                    row("nfs", FILES, SECTOR, ALLOCATE, UPLOAD, LINKED_CLONE, GROW_BASE, IO_URING),
                    row("glusterfs", FILES, SECTOR, ALLOCATE, UPLOAD, LINKED_CLONE, GROW_BASE, IO_URING),
                    row("cifs", FILES, SECTOR, ALLOCATE, UPLOAD, LINKED_CLONE, GROW_BASE),
                    row("btrfs", FILES, SECTOR, ALLOCATE, UPLOAD, LINKED_CLONE, RAW_SNAPSHOT, IO_URING),
                    row("cephfs", "", 0, UPLOAD),
                    row("lvm", "raw qcow2", 4 * MIB, ALLOCATE),
                    row("lvmthin", "raw", 4 * MIB, ALLOCATE, LINKED_CLONE, GROW_BASE, RAW_SNAPSHOT, IO_URING),
                    row("zfspool", "raw", MIB, ALLOCATE, LINKED_CLONE, GROW_BASE, RAW_SNAPSHOT, IO_URING),
                    row("zfs", "raw", MIB, ALLOCATE, LINKED_CLONE, GROW_BASE, RAW_SNAPSHOT, IO_URING),
                    row("rbd", "raw", MIB, ALLOCATE, LINKED_CLONE, GROW_BASE, RAW_SNAPSHOT, IO_URING),
                    row("iscsi", "", 0, IO_URING),
                    row("iscsidirect", "", 0, IO_URING),
                    row("esxi", "", 0),
                    row("pbs", "", 0))
            .collect(Collectors.toUnmodifiableMap(StorageTraits::type, traits -> traits));

    public static StorageTraits of(String type) {
        return TABLE.getOrDefault(type, row(type, FILES, 0, Ability.values()));
    }

    public boolean isKnown() {
        return TABLE.containsKey(type);
    }

    public boolean allocates() {
        return abilities.contains(ALLOCATE);
    }

    public boolean takesUploads() {
        return abilities.contains(UPLOAD);
    }

    public boolean hasLinkedClones() {
        return abilities.contains(LINKED_CLONE);
    }

    public boolean growsBaseImages() {
        return abilities.contains(GROW_BASE);
    }

    public boolean allowsIoUring() {
        return abilities.contains(IO_URING);
    }

    /** Whether a local disk that has snapshots can go to another node at all. The VM must also be stopped. */
    public boolean migratesSnapshots(String format) {
        return !isKnown()
                || format.equals("qcow2")
                || (format.equals("raw") && abilities.contains(RAW_SNAPSHOT) && !type.equals("lvmthin"));
    }

    /**
     * Whether a migration can stream a volume to the target. That is how it copies all volumes of a stopped VM, and the
     * TPM state, cloud-init drive and unused disks of a running one. A stream is never converted.
     */
    public boolean streamsTo(StorageTraits target, String format, boolean withSnapshots) {
        if (!isKnown() || !target.isKnown()) return true;
        if (type.equals("zfspool") || target.type.equals("zfspool"))
            return type.equals(target.type) || (type.equals("zfspool") && target.type.equals("zfs"));
        if (format.equals("raw")) {
            return withSnapshots
                    ? type.equals("btrfs") && target.type.equals("btrfs")
                    : target.allocates() && !target.type.equals("zfs");
        }
        // btrfs creates a qcow2 file on request, but does not accept one from a storage of another type.
        return takesUploads() && target.takesUploads() && (type.equals(target.type) || !target.type.equals("btrfs"));
    }

    /** Whether a running VM's disk of this size can be mirrored to the target, which must give it exactly the same size. */
    public boolean mirrorsTo(StorageTraits target, DiskSize size) {
        if (unitBytes == 0 || target.unitBytes == 0) return true;
        return LongMath.divide(size.bytes(), unitBytes, RoundingMode.UP) * unitBytes % target.unitBytes == 0;
    }

    private static StorageTraits row(String type, String formats, long unitBytes, Ability... abilities) {
        return new StorageTraits(
                type, Set.of(abilities), formats.isEmpty() ? Set.of() : Set.of(formats.split(" ")), unitBytes);
    }
}
