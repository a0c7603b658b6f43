package dev.pulumiproxmox.simulator.container;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.task.Task;
import dev.pulumiproxmox.simulator.vm.Drive;
import java.time.Duration;
import java.util.function.Consumer;

/** Starts and stops a container. Both hold the file lock throughout, and apply what was pending. */
public record ContainerPower(Cluster cluster, Task task, String node, int id) {
    public static final long DEFAULT_TIMEOUT = 60;
    private static final Duration POLL = Duration.ofMillis(100);

    public void start(boolean skipLock) {
        locked(container -> {
            ApiError.failIf(container.isTemplate(), "you can't start a CT if it's a template");
            checkLock(container, skipLock);
            ApiError.failIf(
                    container.isUnprivileged()
                            && Drive.allIn(container.config).stream()
                                    .anyMatch(mount -> mount.option("quota").equals("1")),
                    "Quotas are not supported by unprivileged containers.");
            if (!container.isRunning()) {
                boot(container);
            }
        });
    }

    public void stop(boolean skipLock) {
        locked(container -> {
            checkLock(container, skipLock);
            if (container.isRunning()) {
                task.simulateWork();
                kill(container);
            }
        });
    }

    public void shutDown(long timeout, boolean force) {
        locked(container -> {
            container.checkLock();
            task.simulateWork();
            halt(container, timeout, force);
        });
    }

    /** Unlike a VM's reboot, it cuts the container off after the timeout, and ends when it runs again. */
    public void reboot(long timeout) {
        locked(container -> {
            if (container.isRunning()) {
                task.simulateWork();
                halt(container, timeout, true);
                boot(container);
            }
        });
    }

    /** The caller holds the file lock. */
    void boot(Container container) {
        new PendingSettings(cluster, container).applyAll(task);
        new ContainerNetwork(cluster, node).checkStartable(container);
        for (Drive mount : Container.mountsIn(container.config)) {
            ApiError.failIf(
                    mount.hasVolume()
                            && cluster.storages
                                    .locate(node, mount.file())
                                    .find()
                                    .isEmpty(),
                    "volume '" + mount.file() + "' does not exist");
        }
        task.simulateWork();
        container.process = cluster.madeUpGuests.startContainer(container.machine());
        container.pid = cluster.vms.nextPid();
        container.startedAt = cluster.timeline.seconds();
    }

    /** The caller holds the file lock. Without {@code force}, Proxmox waits a second time before it gives up. */
    void halt(Container container, long timeout, boolean force) {
        if (container.process == null) {
            return;
        }
        container.process.powerDown();
        long deadline = cluster.timeline.millis() + (force ? timeout : 2 * timeout + 5) * 1000;
        while (container.isRunning() && cluster.timeline.millis() < deadline) {
            task.sleep(POLL);
        }
        ApiError.failIf(container.isRunning() && !force, "container did not stop");
        kill(container);
    }

    private void kill(Container container) {
        container.process = null;
        new PendingSettings(cluster, container).applyAll(task);
    }

    private static void checkLock(Container container, boolean skipLock) {
        if (!skipLock && !container.value("lock").equals("mounted")) {
            container.checkLock();
        }
    }

    private void locked(Consumer<Container> work) {
        cluster.locks.hold(task, GuestKind.CONTAINER, id, () -> work.accept(cluster.vms.loadContainer(node, id)));
    }
}
