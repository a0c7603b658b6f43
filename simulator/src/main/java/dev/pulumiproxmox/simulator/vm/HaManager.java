package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.access.Accounts;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.task.Task;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Carries out requests for HA resources after a delay, in tasks that root owns. */
public record HaManager(Cluster cluster) {
    public static final long DEFAULT_TIMEOUT = 60;

    public void request(int vmId, String state) {
        cluster.ha.set(vmId, Map.of("state", state));
        reconcile(vmId);
    }

    /** HA always cuts the guest off when the timeout, in seconds, has passed. */
    public void stop(int vmId, long timeout) {
        // A start changes the resource's state at once, but a stop only in the manager's next cycle.
        later(vmId, vm -> {
            cluster.ha.set(vmId, Map.of("state", "stopped"));
            enforceState(vm, timeout);
        });
    }

    public void reconcile(int vmId) {
        later(vmId, vm -> enforceState(vm, DEFAULT_TIMEOUT));
    }

    private void enforceState(Vm vm, long timeout) {
        int vmId = vm.id();
        boolean wanted = "started".equals(cluster.ha.state(vmId));
        if (wanted && !vm.isRunning()) {
            fork(vm, "qmstart", task -> new Start(cluster, task).run(vm.node(), vmId, false));
        } else if (!wanted && vm.isRunning() && timeout > 0 && !vm.isPaused()) {
            fork(vm, "qmshutdown", task -> new Stop(cluster, task)
                    .shutDown(vm.node(), vmId, false, Optional.of(timeout), true));
        } else if (!wanted && vm.isRunning()) {
            fork(vm, "qmstop", task -> new Stop(cluster, task).stop(vm.node(), vmId, false));
        }
    }

    public void migrate(int vmId, String target) {
        later(vmId, vm -> {
            if (!vm.node().equals(target)) {
                fork(vm, "qmigrate", task -> new Migration(cluster, task, vm, target, storage -> storage).run(false));
            }
        });
    }

    private void later(int vmId, Consumer<Vm> action) {
        cluster.timeline.later(cluster.settings.haDelay, () -> cluster.vms
                .find(vmId)
                .filter(vm -> cluster.ha.manages(vmId))
                .ifPresent(action));
    }

    private void fork(Vm vm, String type, Consumer<Task> body) {
        cluster.tasks.fork(vm.node(), type, vm.id(), Accounts.ROOT, body);
    }
}
