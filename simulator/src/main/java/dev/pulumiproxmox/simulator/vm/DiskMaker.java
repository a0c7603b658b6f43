package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.storage.Store;
import dev.pulumiproxmox.simulator.storage.Volume;
import dev.pulumiproxmox.simulator.task.Work;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Makes the volumes of one task, and takes them away again if it fails. */
final class DiskMaker {

    private static final long TPM_STATE_SIZE = 4 * Sizes.MIB;

    private final Cluster cluster;
    private final Work work;
    private final String node;
    private final int vmId;
    private final List<Storages.Place> made = new ArrayList<>();

    /** Where a copy goes. What is null stays as in the source; a limit of 0 KiB a second is none. */
    record Target(@Nullable String storage, @Nullable String format, long limit) {}

    DiskMaker(Cluster cluster, Work work, String node, int vmId) {
        this.cluster = cluster;
        this.work = work;
        this.node = node;
        this.vmId = vmId;
    }

    /** Turns a drive of a request into one of a configuration, given the drives that the VM has besides. */
    Drive realize(Drive drive, List<Drive> others, boolean isTemplate) {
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
        if (!drive.asksForCloudInit() && !drive.asksForDisk()) {
            return drive.hasVolume() ? existing(drive) : drive;
        }
        Store store = cluster.storages.store(node, Storages.storageOf(drive.file()));
        Drive created = drive.asksForCloudInit() ? cloudInit(drive, store) : disk(drive, store, isTemplate);
        work.log(drive.slot() + ": successfully created disk '" + created.print() + "'");
        return created;
    }

    Volume linkedClone(Drive drive) {
        work.log("create linked clone of drive " + drive.slot() + " (" + drive.file() + ")");
        var source = cluster.storages.locate(node, drive.file());
        Volume clone = noted(source.store(), source.store().linkedClone(source.volume(), vmId));
        underStorageLock(source.store(), work::labour);
        return clone;
    }

    /** Copies a drive of a VM, by a mirror if the VM is writing to it. */
    Volume fullClone(Vm from, Drive drive, Target target, boolean ofSnapshot) {
        work.log("create full clone of drive " + drive.slot() + " (" + drive.file() + ")");
        var source = cluster.storages.locate(node, drive.file());
        Store store = target.storage() == null ? source.store() : cluster.storages.store(node, target.storage());
        String format = store.formatLike(target.format() == null ? source.name().format() : target.format());
        if (from.isRunning()
                && !ofSnapshot
                && !drive.isUnused()
                && !drive.isCloudInit()
                && !drive.slot().equals("tpmstate0")) {
            Mirror.checkIoUring(cluster, from, drive, source.store().spec(), store.spec());
            Mirror.checkSize(drive, source.volume(), store);
        }
        return drive.isCloudInit()
                ? noted(store, store.allocate(store.nameFor(vmId, "cloudinit", format), CloudInit.VOLUME_SIZE, null))
                : copy(source, store, format, target.limit());
    }

    void undo() {
        made.forEach(Storages.Place::free);
    }

    private Drive existing(Drive drive) {
        var place = cluster.storages.locate(node, drive.file());
        ApiError.failIf(
                !drive.option("format").isEmpty()
                        && !drive.option("format").equals(place.name().format()),
                "drive '%s' - volume '%s' - 'format=%s' option different from storage format '%s'"
                        .formatted(
                                drive.slot(),
                                drive.file(),
                                drive.option("format"),
                                place.name().format()));
        ApiError.failIf(place.volume().size() == 0, "volume " + drive.file() + " does not exist");
        return drive.withSize(place.volume().size());
    }

    private Drive cloudInit(Drive drive, Store store) {
        String format = drive.options().getOrDefault("format", store.formatLike("qcow2"));
        Volume volume =
                noted(store, store.allocate(store.nameFor(vmId, "cloudinit", format), CloudInit.VOLUME_SIZE, null));
        return drive.holding(volume).with("media", "cdrom");
    }

    /** A new disk shows the size that was asked for, even where its storage rounded that up. */
    private Drive disk(Drive drive, Store store, boolean isTemplate) {
        boolean isImport = drive.options().containsKey("import-from");
        long asked =
                switch (drive.slot()) {
                    case "efidisk0" ->
                        store.spec().type().roundUp((drive.option("efitype").equals("4m") ? 528 : 128) * Sizes.KIB);
                    case "tpmstate0" -> TPM_STATE_SIZE;
                    default -> drive.askedBytes();
                };
        Volume volume = isImport
                ? imported(drive, store)
                : noted(
                        store,
                        store.allocate(
                                store.freeName(vmId, drive.options().getOrDefault("format", "raw")), asked, null));
        // A disk imported from a volume stays an ordinary one, even on a template.
        Volume kept = isTemplate && !isImport ? noted(store, store.makeBase(volume)) : volume;
        return drive.holding(kept).withSize(isImport ? volume.size() : asked);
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
            return copy(source, store, store.formatLike(format), 0);
        } catch (ApiError e) {
            throw e.prefixed("cannot import from '" + from + "' - ");
        }
    }

    private Volume copy(Storages.Place source, Store store, String format, long limit) {
        long size = source.volume().size();
        Volume copy = noted(
                store,
                store.allocate(
                        store.freeName(vmId, format), size, source.volume().blob()));
        work.log("allocated target volume '" + copy.id() + "'");
        try {
            underStorageLock(
                    store,
                    () -> work.labour(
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
                cluster.faults.strikeStorageLock(id, cluster.copiesByStorage.getOrDefault(key, 0)),
                store.lockTimeout());
        cluster.copiesByStorage.merge(key, 1, Integer::sum);
        try {
            copying.run();
        } finally {
            cluster.copiesByStorage.merge(key, -1, Integer::sum);
        }
    }

    private Volume noted(Store store, Volume volume) {
        made.add(new Storages.Place(store, volume.name()));
        return volume;
    }
}
