package dev.pulumiproxmox.simulator.vm;

import static java.util.Objects.requireNonNull;

import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.schema.DriveSchemas;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** Moves pending values into the running configuration. Both methods return their errors by key. */
record PendingChanges(Cluster cluster, Caller caller, Vm vm) {
    /** Applies all pending changes, for a VM that is stopped. */
    Map<String, String> apply() {
        var errors = new TreeMap<String, String>();
        var volumes = new OwnedVolumes(cluster.storages, vm);
        for (String key : List.copyOf(vm.pendingDeletes.keySet())) {
            try {
                remove(key);
            } catch (ApiError e) {
                errors.put(key, "unable to apply pending change " + key + " : " + e.describe() + "\n");
            }
        }
        vm.pending.forEach((key, value) -> {
            if (DriveSchemas.isDrive(key) && !value.equals(vm.value(key))) {
                // Proxmox does this even when the volume stays, and so frees a cloud-init volume that is sent again.
                vm.drive(key).ifPresent(volumes::detach);
            }
            vm.config.put(key, value);
        });
        List<Drive> arrived = Drive.allIn(vm.pending);
        vm.pending.clear();
        vm.normalize();
        if (arrived.stream().anyMatch(Drive::isCloudInit)) {
            new CloudInit(cluster, vm).regenerate();
        }
        return errors;
    }

    /** Applies those of the given keys that a running VM can take. */
    Map<String, String> hotplug(Set<String> keys) {
        var errors = new TreeMap<String, String>();
        var rules = new Hotplug(cluster, vm, vm.hotplugFeatures());
        BiConsumer<String, Runnable> attempt = (key, change) -> {
            try {
                change.run();
            } catch (ApiError e) {
                errors.put(key, "hotplug problem - " + e.describe() + "\n");
            }
        };
        for (String key : List.copyOf(vm.pendingDeletes.keySet())) {
            attempt.accept(key, () -> {
                if (keys.contains(key) && rules.unplugs(key)) {
                    new CloudInit(cluster, vm).noteChange(key, null);
                    remove(key);
                }
            });
        }
        new TreeMap<>(vm.pending)
                .forEach((key, value) -> attempt.accept(key, () -> {
                    if (Hotplug.isInstant(key) || (keys.contains(key) && rules.plugs(key, value))) {
                        new CloudInit(cluster, vm).noteChange(key, value);
                        vm.config.put(key, value);
                        vm.pending.remove(key);
                        vm.droppedDrives.remove(key);
                    }
                }));
        if (rules.features().contains("cloudinit") && !vm.inCloudInitDrive.isEmpty()) {
            new CloudInit(cluster, vm).reload();
        }
        requireNonNull(vm.guest).hotplug(vm.machine(cluster.storages));
        return errors;
    }

    private void remove(String key) {
        var volumes = new OwnedVolumes(cluster.storages, vm);
        if (DriveSchemas.isDrive(key) && vm.pendingDeletes.getOrDefault(key, false)) {
            vm.drive(key).ifPresent(drive -> volumes.destroy(drive, caller));
        } else if (DriveSchemas.isDrive(key)) {
            vm.drive(key).ifPresent(volumes::detach);
        }
        vm.config.remove(key);
        vm.pendingDeletes.remove(key);
    }
}
