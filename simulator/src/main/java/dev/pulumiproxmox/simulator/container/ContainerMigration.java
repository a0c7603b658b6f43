package dev.pulumiproxmox.simulator.container;

import dev.pulumiproxmox.simulator.access.Accounts;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.storage.StorageType;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.storage.Store;
import dev.pulumiproxmox.simulator.storage.Volume;
import dev.pulumiproxmox.simulator.storage.VolumeName;
import dev.pulumiproxmox.simulator.storage.VolumeTransfer;
import dev.pulumiproxmox.simulator.task.Task;
import dev.pulumiproxmox.simulator.vm.Drive;
import dev.pulumiproxmox.simulator.vm.MigrationLog;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Moves a container to another node. One that runs is shut down, and started again there.
 *
 * @param storageMap gives the storage on the target for a local one
 */
public record ContainerMigration(
        Cluster cluster, Task task, Container container, String target, UnaryOperator<String> storageMap) {
    /** The seconds that a running container gets for its shutdown. It is never cut off. */
    public static final long DEFAULT_TIMEOUT = 180;

    private static final Set<StorageType> MIGRATABLE =
            Set.of(StorageType.DIR, StorageType.ZFSPOOL, StorageType.LVMTHIN, StorageType.LVM, StorageType.BTRFS);

    /** Whatever goes wrong, the exit status says only that it was aborted. The cause is in the log. */
    public void run(boolean online, boolean restart, long timeout) {
        var log = new MigrationLog(cluster.timeline, task);
        var power = new ContainerPower(cluster, task, container.node(), container.id());
        var wasRunning = new AtomicBoolean();
        try {
            cluster.locks.hold(task, GuestKind.CONTAINER, container.id(), () -> {
                wasRunning.set(container.isRunning());
                check(online, restart);
                // Proxmox writes back the file that it read before the stop, so what was pending is so again.
                Container.Saved beforeStop = container.save();
                power.halt(container, timeout, false);
                container.restore(beforeStop);
                try {
                    move(log);
                } catch (ApiError e) {
                    if (wasRunning.get()) {
                        log.add("start container on source node");
                        power.boot(container);
                    }
                    throw e;
                }
            });
        } catch (ApiError e) {
            throw log.aborted(e);
        }
        if (wasRunning.get()) {
            startOnTarget(log);
        }
        log.finished();
    }

    private void check(boolean online, boolean restart) {
        cluster.vms.loadContainer(container.node(), container.id()).checkLock();
        ApiError.failIf(container.isRunning() && online, "lxc live migration is currently not implemented");
        ApiError.failIf(container.isRunning() && !restart, "running container can only be migrated in restart mode");
        for (Drive mount : Drive.withUnusedIn(container.config)) {
            if (mount.hasVolume()) {
                StorageSpec source = cluster.storages
                        .store(container.node(), Storages.storageOf(mount.file()))
                        .spec();
                StorageSpec there = destination(mount).spec();
                ApiError.failIf(
                        !source.holds("rootdir"),
                        "content type 'rootdir' is not available on storage '" + source.id() + "'");
                ApiError.failIf(
                        !there.holds("rootdir"),
                        mount.file() + ": content type 'rootdir' is not available on storage '" + there.id() + "'");
            } else {
                ApiError.failIf(
                        !mount.option("shared").equals("1"),
                        "cannot migrate local " + Container.typeOf(mount) + " mount point '" + mount.slot() + "'");
            }
        }
        ApiError.failIf(!cluster.nodes.isUp(target), "Can't connect to destination address using public key");
    }

    private void move(MigrationLog log) {
        log.add("starting migration of %s to node '%s' (%s)"
                .formatted(container.label(), target, cluster.nodes.address(target)));
        container.config.put("lock", "migrate");
        try {
            Map<String, VolumeTransfer> transfers = transfers(log);
            transfers.forEach((volumeId, transfer) -> transfer.checkStream(container.inSnapshot(volumeId)));
            task.simulateWork();
            var arrived = new HashMap<String, Volume>();
            transfers.forEach((volumeId, transfer) -> {
                Volume volume = transfer.run(false);
                arrived.put(volumeId, volume);
                log.add("volume '" + volumeId + "' is '" + volume.id() + "' on the target");
            });
            Stream.concat(Stream.of(container.config, container.pending), container.snapshots.values().stream())
                    .forEach(section -> Drive.withUnusedIn(section).forEach(mount -> {
                        Volume volume = arrived.get(mount.file());
                        if (volume != null) {
                            section.put(mount.slot(), mount.withVolume(volume).print());
                        }
                    }));
            container.moveTo(target);
        } finally {
            container.config.remove("lock");
        }
    }

    /** One for each volume that the target cannot see, by its id. */
    private Map<String, VolumeTransfer> transfers(MigrationLog log) {
        var transfers = new TreeMap<String, VolumeTransfer>();
        Stream.concat(container.allDrives().stream(), container.snapshotDrives().stream())
                .filter(mount -> mount.hasVolume()
                        && !mount.requestsNewDisk()
                        && !cluster.storages.specOf(mount.file()).isShared())
                .forEach(mount -> transfers.put(
                        mount.file(),
                        new VolumeTransfer(
                                cluster.storages.locate(container.node(), mount.file()), destination(mount))));
        boolean blocked = false;
        for (var transfer : transfers.entrySet()) {
            log.add("found local volume '" + transfer.getKey() + "' (in current VM config)");
            try {
                checkMovable(transfer.getValue().source());
            } catch (ApiError e) {
                log.add("can't migrate local volume '" + transfer.getKey() + "': " + e.describe());
                blocked = true;
            }
        }
        ApiError.failIf(blocked, "can't migrate CT - check log");
        return transfers;
    }

    private void checkMovable(Storages.Location source) {
        VolumeName name = source.name();
        StorageType type = source.store().spec().type();
        ApiError.failIf(name.owner() != container.id(), "owned by other guest (owner = " + name.owner() + ")");
        ApiError.failIf(
                container.inSnapshot(source.volume().id()) && type != StorageType.ZFSPOOL && type != StorageType.BTRFS,
                "non-migratable snapshot exists");
        ApiError.failIf(!MIGRATABLE.contains(type), "storage type '" + type.apiName() + "' not supported");
        ApiError.failIf(name.base() != null, "clone of '" + name.base() + "'");
    }

    private Store destination(Drive mount) {
        StorageSpec source = cluster.storages.specOf(mount.file());
        return cluster.storages.store(target, source.isShared() ? source.id() : storageMap.apply(source.id()));
    }

    /** If this fails, the container has moved all the same. */
    private void startOnTarget(MigrationLog log) {
        log.add("start container on target node");
        Task start = cluster.tasks.fork(
                target, "vzstart", container.id(), Accounts.ROOT, work -> container.start(cluster, work));
        if (!start.awaitEnd(Duration.ofHours(1)) || start.failed()) {
            log.add("ERROR: " + start.exitStatus());
            throw ApiError.failure("migration problems");
        }
    }
}
