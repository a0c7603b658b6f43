package dev.pulumiproxmox.simulator.storage;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Sizes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The volumes of one storage, as one node sees them. All nodes see the same store of a shared storage. */
public final class Store {
    private final StorageSpec spec;
    private final Storages storages;
    /** Sorted, so that one VM's disks lie together. */
    private final NavigableMap<String, Volume> volumes = new TreeMap<>();

    private final Map<String, Integer> clonesOfBase = new HashMap<>();
    private long used;

    Store(StorageSpec spec, Storages storages) {
        this.spec = spec;
        this.storages = storages;
    }

    public StorageSpec spec() {
        return spec;
    }

    public long used() {
        return used;
    }

    public VolumeName parse(String name) {
        return VolumeName.parse(spec.type(), name);
    }

    public Optional<Volume> find(VolumeName name) {
        return Optional.ofNullable(volumes.get(name.key()));
    }

    public List<Volume> all() {
        return List.copyOf(volumes.values());
    }

    public List<Volume> ownedBy(int vmId) {
        if (hasRandomNames()) {
            return volumes.values().stream()
                    .filter(volume -> volume.name().owner() == vmId)
                    .toList();
        }
        return (isDirectory()
                        ? Stream.of(vmId + "/")
                        : Stream.of("base", "basevol", "subvol", "vm").map(kind -> kind + "-" + vmId + "-"))
                .flatMap(prefix -> volumes.subMap(prefix, prefix + Character.MAX_VALUE).values().stream())
                .toList();
    }

    /** A disk's name here, such as {@code 100/vm-100-disk-0.raw} for the label {@code disk-0}. */
    public VolumeName nameFor(int vmId, String label, String format) {
        requireAllocation();
        boolean isFolder = format.equals("subvol");
        ApiError.failIf(
                !isDirectory() && !format.equals("raw") && !(isFolder && spec.type() == StorageType.ZFSPOOL),
                "unsupported format '" + format + "'");
        String name = (isFolder ? "subvol-" : "vm-") + vmId + "-" + label;
        return parse(isDirectory() ? vmId + "/" + name + "." + format : name);
    }

    /** The lowest number that neither a disk nor a base image of the VM has. */
    public VolumeName freeName(int vmId, String format) {
        if (hasRandomNames()) {
            ApiError.failIf(!format.equals("raw"), "unsupported format '" + format + "'");
            return parse("pm-" + UUID.randomUUID().toString().substring(0, 8) + "_" + vmId);
        }
        Set<String> taken = ownedBy(vmId).stream()
                .map(volume -> volume.name().name().replaceAll(".*-disk-(\\d+).*", "$1"))
                .collect(Collectors.toSet());
        int number = 0;
        while (taken.contains(String.valueOf(number))) {
            number++;
        }
        return nameFor(vmId, "disk-" + number, format);
    }

    public void requireAllocation() {
        ApiError.failIf(
                !spec.type().allocates(),
                "can't allocate space in " + spec.type().apiName() + " storage");
    }

    /** Adds a LUN, as the administrator of an iSCSI target does. */
    public Volume addLun(long size) {
        int number = volumes.size();
        return add(new Volume(
                spec.id(), parse("0.0." + number + ".scsi-3600" + number), size, null, newDataId(), storages.now()));
    }

    /** The wanted format if this storage has it, else its default. */
    public String supportedFormat(String wanted) {
        return spec.type().formats().contains(wanted) ? wanted : "raw";
    }

    public Volume allocate(VolumeName name, long size, @Nullable Blob blob) {
        ApiError.failIf(
                volumes.containsKey(name.key()),
                isDirectory()
                        ? "disk image '" + spec.path(name) + "' already exists"
                        : "volume '" + spec.id() + "/" + name.name() + "' already exists");
        long free = spec.capacityGib() * Sizes.GIB - used;
        ApiError.failIf(
                spec.type() == StorageType.LVM && size > free, "not enough free space (" + free + " < " + size + ")");
        return add(new Volume(spec.id(), name, spec.type().roundUp(size), blob, newDataId(), storages.now()));
    }

    /** Stores a file, over any that has its name. */
    public void putFile(VolumeName name, Blob blob) {
        free(name);
        add(new Volume(spec.id(), name, blob.virtualSize(), blob, newDataId(), storages.now()));
    }

    public Volume linkedClone(Volume base, int vmId) {
        VolumeName name = freeName(vmId, base.name().format().equals("subvol") ? "subvol" : supportedFormat("qcow2"));
        return allocate(
                spec.type().clonesNameBase() ? parse(base.name().key() + "/" + name.text()) : name,
                base.size(),
                base.blob());
    }

    /** Turns a disk into a base image, if the storage has those. */
    public Volume makeBase(Volume disk) {
        return spec.type().hasBases() && !disk.name().isBase()
                ? rename(disk, parse(disk.name().text().replaceFirst("(?:vm|sub(vol))-(?=[^/]*$)", "base$1-")))
                : disk;
    }

    public Volume rename(Volume old, VolumeName name) {
        return replace(old, new Volume(spec.id(), name, old.size(), old.blob(), old.dataId(), old.created()));
    }

    public void resize(Volume old, long size) {
        ApiError.failIf(!spec.type().allocates(), "volume resize is not possible on iscsi device");
        ApiError.failIf(old.name().format().equals("vmdk"), "can't resize this image format");
        // A directory makes its base images immutable and btrfs read-only. NFS and CIFS cannot.
        ApiError.failIf(
                old.name().isBase()
                        && Set.of(StorageType.DIR, StorageType.BTRFS).contains(spec.type()),
                "qemu-img: Could not open '" + spec.path(old.name()) + "': "
                        + (spec.type() == StorageType.DIR ? "Operation not permitted" : "Read-only file system"));
        replace(
                old,
                new Volume(spec.id(), old.name(), spec.type().roundUp(size), old.blob(), old.dataId(), old.created()));
    }

    /** Marks a finished copy as the same data as its source. */
    public Volume inherit(Volume copy, Volume source) {
        return replace(
                copy, new Volume(spec.id(), copy.name(), copy.size(), copy.blob(), source.dataId(), copy.created()));
    }

    public boolean hasLinkedClones(VolumeName name) {
        return clonesOfBase.getOrDefault(name.key(), 0) > 0;
    }

    /** Does nothing if the volume is already gone. */
    public void free(VolumeName name) {
        ApiError.failIf(
                !spec.type().allocates(), "can't free space in " + spec.type().apiName() + " storage");
        ApiError.failIf(hasLinkedClones(name), "base volume '" + name.text() + "' is still in use by linked clones");
        find(name).ifPresent(volume -> {
            unlist(volume);
            storages.release(volume);
        });
    }

    /** What Proxmox says when it has waited in vain for this storage's lock. */
    public String lockTimeout() {
        return spec.isShared()
                ? "cfs-lock 'storage-" + spec.id() + "' error: got lock request timeout"
                : "can't lock file '/var/lock/pve-manager/pve-storage-" + spec.id() + "' - got timeout";
    }

    private Volume add(Volume volume) {
        storages.retain(volume);
        volumes.put(volume.name().key(), volume);
        count(volume, 1);
        return volume;
    }

    private Volume replace(Volume old, Volume next) {
        ApiError.failIf(!volumes.containsKey(old.name().key()), "volume '" + old.id() + "' does not exist");
        unlist(old);
        add(next);
        storages.release(old);
        return next;
    }

    private void unlist(Volume volume) {
        volumes.remove(volume.name().key());
        count(volume, -1);
    }

    private void count(Volume volume, int sign) {
        used += sign * (spec.type() == StorageType.LVM ? volume.size() : volume.used());
        String base = volume.name().base();
        if (base != null) {
            clonesOfBase.merge(base, sign, Integer::sum);
        }
    }

    private boolean isDirectory() {
        return spec.type().isDirectory();
    }

    private boolean hasRandomNames() {
        return spec.type().layout() == StorageType.Layout.RANDOM_NAMES;
    }

    private static String newDataId() {
        return UUID.randomUUID().toString();
    }
}
