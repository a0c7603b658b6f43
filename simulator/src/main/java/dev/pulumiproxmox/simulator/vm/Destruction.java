package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.GuestReferences;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.task.Task;
import java.util.List;

/** Removes a VM with the volumes that are named for it. */
public record Destruction(
        Cluster cluster, String node, int vmId, boolean purge, boolean unreferenced, boolean skipLock) {
    public Vm check() {
        Vm vm = cluster.vms.load(node, vmId);
        vm.checkProtection("can't remove VM " + vmId);
        new GuestReferences(cluster).checkDestroy(vm, purge);
        ApiError.failIf(vm.isRunning(), "VM " + vmId + " is running - destroy failed");
        return vm;
    }

    public void run(Task task) {
        cluster.locks.hold(task, vmId, () -> {
            Vm vm = check();
            if (!skipLock && !vm.value("lock").equals("suspended")) {
                vm.checkLock();
            }
            var volumes = new OwnedVolumes(cluster.storages, vm);
            List<Drive> owned = vm.allDrives().stream().filter(volumes::owns).toList();
            for (Drive drive : owned) {
                var location = cluster.storages.locate(node, drive.file());
                // "cloned" is how Proxmox spells it here.
                ApiError.failIf(
                        vm.isTemplate() && location.store().hasLinkedClones(location.name()),
                        "base volume '" + drive.file() + "' is still in use by linked cloned");
            }
            task.simulateWork();
            owned.forEach(drive -> free(task, drive.file()));
            cluster.storages.specs().stream()
                    .filter(spec -> unreferenced && spec.isOn(node) && spec.holds("images"))
                    .flatMap(spec -> cluster.storages.store(node, spec.id()).ownedBy(vmId).stream())
                    .forEach(volume -> free(task, volume.id()));
            new GuestReferences(cluster).destroyed(task, vm, purge);
        });
    }

    private void free(Task task, String volumeId) {
        try {
            var location = cluster.storages.locate(node, volumeId);
            ApiError.failIf(
                    cluster.faults.timesOutOnStorageLock(location.store().spec().id(), 0),
                    location.store().lockTimeout());
            location.free();
        } catch (ApiError e) {
            String line = "Could not remove disk '" + volumeId + "', check manually: " + e.describe();
            if (cluster.isPve8()) {
                task.log(line);
            } else {
                task.warn(line);
            }
        }
    }
}
