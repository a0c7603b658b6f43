package dev.pulumiproxmox.simulator.container;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.task.Task;
import dev.pulumiproxmox.simulator.vm.Drive;
import java.util.List;

/** Turns a container into a template. */
public record ContainerTemplating(Cluster cluster, String node, int id) {
    public void check() {
        Container container = cluster.vms.loadContainer(node, id);
        container.checkLock();
        ApiError.failIf(!container.snapshots.isEmpty(), "unable to create template, because CT contains snapshots");
        ApiError.failIf(container.isTemplate(), "you can't convert a template to a template");
        ApiError.failIf(container.isRunning(), "you can't convert a CT to template if the CT is running");
    }

    /** The flag comes last, so a conversion that fails leaves a plain container. */
    public void run(Task task) {
        cluster.locks.hold(task, GuestKind.CONTAINER, id, () -> {
            Container container = cluster.vms.loadContainer(node, id);
            List<Drive> mounts = Container.mountsIn(container.config);
            mounts.forEach(mount -> ApiError.failIf(
                    !mount.hasVolume()
                            || !cluster.storages.specOf(mount.file()).type().hasBases()
                            || cluster.storages.nameOf(mount.file()).isBase(),
                    "Template feature is not available for '" + mount.file() + "'"));
            task.simulateWork();
            for (Drive mount : mounts) {
                var location = cluster.storages.locate(node, mount.file());
                container.config.put(
                        mount.slot(),
                        mount.withVolume(location.store().makeBase(location.volume()))
                                .print());
            }
            container.config.put("template", "1");
        });
    }
}
