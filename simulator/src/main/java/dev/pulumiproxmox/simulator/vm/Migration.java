package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.schema.DriveSchemas;
import dev.pulumiproxmox.simulator.storage.StorageType;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.storage.Store;
import dev.pulumiproxmox.simulator.storage.Volume;
import dev.pulumiproxmox.simulator.storage.VolumeTransfer;
import dev.pulumiproxmox.simulator.task.Task;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Moves a VM to another node. Its guest keeps running.
 *
 * @param storageMap gives the storage on the target for a local one
 */
public record Migration(Cluster cluster, Task task, Vm vm, String target, UnaryOperator<String> storageMap) {
    /** Whatever goes wrong, the exit status says only that it was aborted. The cause is in the log. */
    public void run(boolean withLocalDisks) {
        var log = new MigrationLog(cluster.timeline, task);
        var preconditions = new MigrationPreconditions(cluster, vm);
        cluster.locks.hold(task, vm.id(), () -> {
            cluster.vms.load(vm.node(), vm.id()).checkLock();
            ApiError.failIf(
                    !preconditions.localDevices().isEmpty(),
                    "can't migrate VM which uses local devices: " + String.join(", ", preconditions.localDevices()));
            preconditions.checkMappedDevices(target);
            vm.config.put("lock", "migrate");
        });
        try {
            ApiError.failIf(!cluster.nodes.isUp(target), "Can't connect to destination address using public key");
            log.add("starting migration of VM %d to node '%s' (%s)"
                    .formatted(vm.id(), target, cluster.nodes.address(target)));
            List<Drive> local = preconditions.localDrives();
            try {
                scan(log, local, withLocalDisks);
            } catch (ApiError e) {
                throw e.prefixed("Problem found while scanning volumes - ");
            }
            local.forEach(this::checkTransfer);
            if (vm.isRunning()) {
                log.add("starting VM " + vm.id() + " on remote node '" + target + "'");
                Start.checkBridges(cluster, vm, target);
            }
            task.simulateWork(Duration.ZERO, done -> log.stamped(progress(done)));
            transferAll(log, local);
            vm.moveTo(target);
            vm.newProcess(cluster);
            log.finished();
        } catch (ApiError e) {
            throw log.aborted(e);
        } finally {
            vm.config.remove("lock");
        }
    }

    private void scan(MigrationLog log, List<Drive> local, boolean withLocalDisks) {
        boolean blocked = false;
        for (Drive drive : local) {
            log.add(
                    isGenerated(drive)
                            ? "found generated disk '" + drive.file() + "' (in current VM config)"
                            : "found local disk '" + drive.file() + "' (" + (drive.isUnused() ? "unused" : "attached")
                                    + ")");
            try {
                checkMovable(drive, withLocalDisks);
            } catch (ApiError e) {
                log.add("can't migrate local disk '" + drive.file() + "': " + e.describe());
                blocked = true;
            }
        }
        ApiError.failIf(blocked, "can't migrate VM - check log");
        for (Drive drive : local) {
            String base = cluster.storages.nameOf(drive.file()).base();
            if (base != null) {
                throw ApiError.failure(
                        "can't migrate '" + drive.file() + "' as it's a clone of '" + base.replaceAll(".*/", "") + "'");
            }
        }
    }

    private void checkMovable(Drive drive, boolean withLocalDisks) {
        ApiError.failIf(!drive.hasVolume(), "local file/device");
        ApiError.failIf(drive.isRemovable(), "local cdrom image");
        ApiError.failIf(
                !destination(drive).spec().holds("images"),
                "content type 'images' is not available on storage '"
                        + destination(drive).spec().id() + "'");
        var location = cluster.storages.locate(vm.node(), drive.file());
        int owner = location.volume().name().owner();
        ApiError.failIf(owner != vm.id(), "owned by other VM (owner = VM " + owner + ")");
        if (hasSnapshots(drive)) {
            boolean replicated = location.store().spec().type() == StorageType.ZFSPOOL
                    && vm.replicatedTo().contains(target);
            ApiError.failIf(
                    vm.isRunning() && !replicated,
                    "online storage migration not possible if non-replicated snapshot exists");
            boolean keepsSnapshots = location.name().format().equals("qcow2")
                    || Set.of(StorageType.ZFSPOOL, StorageType.BTRFS)
                            .contains(location.store().spec().type());
            ApiError.failIf(!keepsSnapshots, "non-migratable snapshot exists");
        }
        ApiError.failIf(location.store().hasLinkedClones(location.name()), "referenced by linked clone(s)");
        ApiError.failIf(
                isMirrored(drive) && !withLocalDisks,
                "can't live migrate attached local disks without with-local-disks option");
    }

    private void checkTransfer(Drive drive) {
        var source = cluster.storages.locate(vm.node(), drive.file());
        Store store = destination(drive);
        if (isMirrored(drive)) {
            store.requireAllocation();
            ApiError.failIf(drive.option("ro").equals("1"), "Cannot export read-only node as writable");
            Mirror.checkSize(drive, source.volume(), store);
            return;
        }
        new VolumeTransfer(source, store).checkStream(hasSnapshots(drive));
    }

    private boolean hasSnapshots(Drive drive) {
        return !drive.isCloudInit()
                && vm.snapshotDrives().stream().anyMatch(kept -> kept.file().equals(drive.file()));
    }

    /** Streams come before mirrors. One volume may get another's old name, so all are renamed in one pass. */
    private void transferAll(MigrationLog log, List<Drive> local) {
        Map<String, Volume> arrived = new HashMap<>();
        Set<String> mirrored = new HashSet<>();
        for (Drive drive :
                local.stream().sorted(Comparator.comparing(this::isMirrored)).toList()) {
            if (isMirrored(drive)) mirrored.add(drive.file());
            arrived.put(drive.file(), transfer(log, drive));
        }
        Stream.concat(Stream.of(vm.config, vm.pending), vm.snapshots.values().stream())
                .forEach(section -> section.replaceAll((key, value) -> {
                    if (!DriveSchemas.isDrive(key) && !key.startsWith("unused")) return value;
                    Drive drive = Drive.parse(key, value);
                    Volume volume = arrived.get(drive.file());
                    if (volume == null) return value;
                    Drive moved = drive.withVolume(volume).withSize(volume.size());
                    // The target node describes a mirrored disk, and names its format.
                    boolean described = mirrored.contains(drive.file()) && section == vm.config;
                    return (described ? moved.with("format", volume.name().format()) : moved).print();
                }));
    }

    private Volume transfer(MigrationLog log, Drive drive) {
        Volume arrived = new VolumeTransfer(cluster.storages.locate(vm.node(), drive.file()), destination(drive))
                .run(isMirrored(drive));
        log.add("volume '" + drive.file() + "' is '" + arrived.id() + "' on the target");
        return arrived;
    }

    private Store destination(Drive drive) {
        return cluster.storages.store(target, storageMap.apply(Storages.storageOf(drive.file())));
    }

    private boolean isMirrored(Drive drive) {
        return vm.isRunning() && !drive.isUnused() && !isGenerated(drive) && vm.config.containsKey(drive.slot());
    }

    private static boolean isGenerated(Drive drive) {
        return drive.isCloudInit() || drive.slot().equals("tpmstate0");
    }

    private String progress(double done) {
        long memory = vm.memoryMb() * Sizes.MIB;
        return vm.isRunning()
                ? "migration active, transferred %s of %s VM-state, 100.0 MiB/s"
                        .formatted(Sizes.readable((long) (memory * done)), Sizes.readable(memory))
                : done == 0 ? "copying local disk images" : "";
    }
}
