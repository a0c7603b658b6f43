package dev.pulumiproxmox.simulator.container;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.cluster.GuestReferences;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.storage.Store;
import dev.pulumiproxmox.simulator.task.Task;
import dev.pulumiproxmox.simulator.vm.Drive;
import java.util.List;
import java.util.stream.Stream;

/** Removes a container with the volumes that are named for it. With {@code force}, it may be running. */
public record ContainerDestruction(
        Cluster cluster, String node, int id, boolean purge, boolean unreferenced, boolean force) {
    public Container check() {
        Container container = cluster.vms.loadContainer(node, id);
        container.checkProtection("can't remove CT " + id);
        container.checkLock();
        new GuestReferences(cluster).checkDestroy(container, purge);
        ApiError.failIf(container.isRunning() && !force, "unable to destroy CT " + id + " - container is running");
        return container;
    }

    /** Unlike a VM's, this task fails at the first volume that cannot be freed, and leaves the configuration. */
    public void run(Task task) {
        cluster.locks.hold(task, GuestKind.CONTAINER, id, () -> {
            Container container = check();
            task.simulateWork();
            container.process = null;
            List<Drive> mounts = Stream.concat(
                            Container.mountsIn(container.config).stream(), container.allDrives().stream())
                    .distinct()
                    .toList();
            for (Drive mount : mounts) {
                if (mount.hasVolume()) {
                    Store store = cluster.storages.store(node, Storages.storageOf(mount.file()));
                    ApiError.failIf(
                            cluster.faults.timesOutOnStorageLock(store.spec().id(), 0), store.lockTimeout());
                    ContainerVolumes.freeIfOwned(cluster.storages, container, mount);
                }
            }
            cluster.storages.specs().stream()
                    .filter(spec -> unreferenced && spec.isOn(node) && spec.holds("rootdir"))
                    .map(spec -> cluster.storages.store(node, spec.id()))
                    .forEach(store -> store.ownedBy(id).forEach(volume -> store.free(volume.name())));
            new GuestReferences(cluster).destroyed(task, container, purge);
        });
    }
}
