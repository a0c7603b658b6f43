package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.storage.Blob;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.storage.Store;
import dev.pulumiproxmox.simulator.storage.Volume;
import dev.pulumiproxmox.simulator.task.TaskContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Allocates the volumes of one task, and frees them again if it fails. */
public final class VolumeAllocator {

    private static final long TPM_STATE_SIZE = 4 * Sizes.MIB;

    private final Cluster cluster;
    private final TaskContext work;
    private final String node;
    private final int vmId;
    private final List<Storages.Location> made = new ArrayList<>();

    /** Where a copy goes. What is null stays as in the source; a limit of 0 KiB a second is none. */
    record Target(@Nullable String storage, @Nullable String format, long limit) {}

    public VolumeAllocator(Cluster cluster, TaskContext work, String node, int vmId) {
        this.cluster = cluster;
        this.work = work;
        this.node = node;
        this.vmId = vmId;
    }

    /** Returns the drive as it is stored, with its volume and size. {@code others} are the VM's other drives. */
    Drive allocateIfRequested(Drive drive, List<Drive> others, boolean isTemplate) {
        if (drive.file().matches("none|cdrom")) {
            return drive.without("size");
        }
        if (drive.isCloudInit()) {
            for (Drive other : others) {
                ApiError.failIf(
                        other.isCloudInit() && !other.slot().equals(drive.slot()),
                        drive.slot() + " - cloud-init drive is already attached at '" + other.slot() + "'");
            }
        }
        if (!drive.requestsCloudInitDrive() && !drive.requestsNewDisk()) {
            return drive.hasVolume() ? existing(drive) : drive;
        }
        Store store = cluster.storages.store(node, Storages.storageOf(drive.file()));
        Drive created = drive.requestsCloudInitDrive() ? cloudInit(drive, store) : disk(drive, store, isTemplate);
        work.log(drive.slot() + ": successfully created disk '" + created.print() + "'");
        return created;
    }

    public Volume linkedClone(Drive drive) {
        work.log("create linked clone of drive " + drive.slot() + " (" + drive.file() + ")");
        var source = cluster.storages.locate(node, drive.file());
        Volume clone = freeOnUndo(source.store(), source.store().linkedClone(source.volume(), vmId));
        underStorageLock(source.store(), work::simulateWork);
        return clone;
    }

    /** Copies a drive of a VM, by a mirror if the VM is writing to it. */
    Volume fullClone(Vm from, Drive drive, Target target, boolean ofSnapshot) {
        work.log("create full clone of drive " + drive.slot() + " (" + drive.file() + ")");
        var source = cluster.storages.locate(node, drive.file());
        Store store = target.storage() == null ? source.store() : cluster.storages.store(node, target.storage());
        String format =
                store.supportedFormat(target.format() == null ? source.name().format() : target.format());
        if (from.isRunning()
                && !ofSnapshot
                && !drive.isUnused()
                && !drive.isCloudInit()
                && !drive.slot().equals("tpmstate0")) {
            Mirror.checkIoUring(cluster, from, drive, source.store().spec(), store.spec());
            Mirror.checkSize(drive, source.volume(), store);
        }
        return drive.isCloudInit()
                ? freeOnUndo(
                        store, store.allocate(store.nameFor(vmId, "cloudinit", format), CloudInit.VOLUME_SIZE, null))
                : copy(source, store, format, target.limit());
    }

    /** A new volume, which begins with the bytes of {@code content} if there are any. */
    public Volume allocate(Store store, String format, long size, @Nullable Blob content) {
        return freeOnUndo(store, store.allocate(store.freeName(vmId, format), size, content));
    }

    public void undo() {
        made.forEach(Storages.Location::free);
    }

    private Drive existing(Drive drive) {
        var location = cluster.storages.locate(node, drive.file());
        ApiError.failIf(
                !drive.option("format").isEmpty()
                        && !drive.option("format").equals(location.name().format()),
                "drive '%s' - volume '%s' - 'format=%s' option different from storage format '%s'"
                        .formatted(
                                drive.slot(),
                                drive.file(),
                                drive.option("format"),
                                location.name().format()));
        ApiError.failIf(location.volume().size() == 0, "volume " + drive.file() + " does not exist");
        return drive.withSize(location.volume().size());
    }

    private Drive cloudInit(Drive drive, Store store) {
        String format = drive.options().getOrDefault("format", store.supportedFormat("qcow2"));
        Volume volume = freeOnUndo(
                store, store.allocate(store.nameFor(vmId, "cloudinit", format), CloudInit.VOLUME_SIZE, null));
        return drive.withVolume(volume).with("media", "cdrom");
    }

    /** A new disk shows the size that was asked for, even where its storage rounded that up. */
    private Drive disk(Drive drive, Store store, boolean isTemplate) {
        boolean isImport = drive.options().containsKey("import-from");
        long asked =
                switch (drive.slot()) {
                    case "efidisk0" ->
                        store.spec().type().roundUp((drive.option("efitype").equals("4m") ? 528 : 128) * Sizes.KIB);
                    case "tpmstate0" -> TPM_STATE_SIZE;
                    default -> drive.requestedBytes();
                };
        Volume volume = isImport
                ? imported(drive, store)
                : allocate(store, drive.options().getOrDefault("format", "raw"), asked, null);
        // A disk imported from a volume stays an ordinary one, even on a template.
        Volume kept = isTemplate && !isImport ? freeOnUndo(store, store.makeBase(volume)) : volume;
        return drive.withVolume(kept).withSize(isImport ? volume.size() : asked);
    }

    private Volume imported(Drive drive, Store store) {
        String from = drive.option("import-from");
        ApiError.failIf(!Storages.isVolumeId(from), "unable to find volume '" + from + "'");
        var source = cluster.storages.locate(node, from);
        ApiError.failIf(source.find().isEmpty() && !source.name().isImage(), "failed to stat '" + source.path() + "'");
        try {
            ApiError.failIf(source.find().map(Volume::size).orElse(0L) == 0, "could not get size of " + from);
            work.log("create full clone of drive (" + from + ")");
            String format = drive.options().getOrDefault("format", source.name().format());
            return copy(source, store, store.supportedFormat(format), 0);
        } catch (ApiError e) {
            throw e.prefixed("cannot import from '" + from + "' - ");
        }
    }

    /** A limit of 0 KiB a second is none. */
    public Volume copy(Storages.Location source, Store store, String format, long limit) {
        long size = source.volume().size();
        Volume copy = allocate(store, format, size, source.volume().blob());
        work.log("allocated target volume '" + copy.id() + "'");
        try {
            underStorageLock(
                    store,
                    () -> work.simulateWork(
                            limit == 0 ? Duration.ZERO : Duration.ofMillis(size * 1000 / Sizes.KIB / limit),
                            done -> String.format(
                                    Locale.ROOT,
                                    "transferred %s of %s (%.2f%%)",
                                    Sizes.readable((long) (size * done)),
                                    Sizes.readable(size),
                                    done * 100)));
        } catch (ApiError e) {
            ApiError.failIf(
                    work.isInterrupted(),
                    "copy failed: command '/usr/bin/qemu-img convert -p -n %s-f %s -O %s %s zeroinit:%s' failed: interrupted by signal"
                            .formatted(
                                    limit == 0 ? "" : "-r " + limit + "K ",
                                    source.name().format(),
                                    format,
                                    source.path(),
                                    store.spec().path(copy.name())));
            throw e;
        }
        return copy;
    }

    private void underStorageLock(Store store, Runnable copying) {
        String id = store.spec().id();
        String key = store.spec().isShared() ? id : id + "@" + node;
        ApiError.failIf(
                cluster.faults.timesOutOnStorageLock(id, cluster.copiesByStorage.getOrDefault(key, 0)),
                store.lockTimeout());
        cluster.copiesByStorage.merge(key, 1, Integer::sum);
        try {
            copying.run();
        } finally {
            cluster.copiesByStorage.merge(key, -1, Integer::sum);
        }
    }

    private Volume freeOnUndo(Store store, Volume volume) {
        made.add(new Storages.Location(store, volume.name()));
        return volume;
    }
}
