package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.task.Task;
import org.jspecify.annotations.Nullable;

/** Turns a VM, or with {@code slot} one disk of a template, into a template. */
public record Templating(Cluster cluster, String node, int vmId, @Nullable String slot) {
    public Vm check() {
        Vm vm = cluster.vms.load(node, vmId);
        vm.checkLock();
        ApiError.failIf(!vm.snapshots.isEmpty(), "unable to create template, because VM contains snapshots");
        ApiError.failIf(vm.isTemplate() && slot == null, "you can't convert a template to a template");
        ApiError.failIf(vm.isRunning(), "you can't convert a VM to template if VM is running");
        return vm;
    }

    public void run(Task task) {
        cluster.locks.hold(task, vmId, () -> {
            Vm vm = check();
            // The flag comes first, so a conversion that fails leaves a template whose disks are no base images.
            vm.config.put("template", "1");
            task.simulateWork();
            Drive.allIn(vm.config).stream()
                    .filter(drive -> slot == null || slot.equals(drive.slot()))
                    .forEach(new OwnedVolumes(cluster.storages, vm)::makeBase);
        });
    }
}
