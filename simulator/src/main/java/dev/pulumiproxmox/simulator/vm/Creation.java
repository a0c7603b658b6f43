package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.GuestReferences;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.schema.DriveSchemas;
import dev.pulumiproxmox.simulator.task.Task;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a new VM. */
public record Creation(Cluster cluster, Caller caller, String node, int vmId, @Nullable String pool) {
    /** Checks the request and takes the id. Returns the work that is left for the task. */
    public Consumer<Task> prepare(Map<String, String> sent) {
        var settings = ConfigValues.received(sent);
        var drives = new DriveChecks(cluster.storages, caller, vmId);
        var privileges = new KeyPrivileges(caller, vmId, pool);
        drives.checkAccess(settings);
        privileges.checkKeys(settings.keySet());
        settings.forEach((key, value) -> privileges.checkValue(key, value, "set"));
        drives.normalize(settings);
        String failed = "unable to create VM " + vmId + " - ";
        cluster.vms.requireFree(vmId, failed);
        Vm vm = cluster.vms.add(vmId, node, "create");
        return task -> {
            var disks = new VolumeAllocator(cluster, task, node, vmId);
            try {
                cluster.locks.hold(task, vmId, () -> build(vm, settings, disks, task));
            } catch (ApiError e) {
                disks.undo();
                new GuestReferences(cluster).abandoned(vm);
                throw e.prefixed(failed);
            }
        };
    }

    private void build(Vm vm, NavigableMap<String, String> settings, VolumeAllocator disks, Task task) {
        List<Drive> drives = Drive.allIn(settings);
        for (Drive drive : drives) {
            settings.put(
                    drive.slot(),
                    disks.allocateIfRequested(drive, drives, "1".equals(settings.get("template")))
                            .print());
        }
        task.simulateWork();
        ConfigValues.checkDisplay(settings.getOrDefault("vga", ""));
        settings.put(
                "machine",
                ConfigValues.machine(
                        cluster, task, settings.getOrDefault("machine", ""), settings.getOrDefault("ostype", "")));
        Stream.of("boot", "smbios1", "machine").forEach(key -> settings.remove(key, ""));
        settings.remove("vmgenid", "1");
        settings.putIfAbsent("boot", defaultBootOrder(settings));
        settings.putIfAbsent("smbios1", "uuid=" + ConfigValues.newUuid());
        settings.putIfAbsent("vmgenid", ConfigValues.newUuid());
        settings.put(
                "meta",
                "creation-qemu=" + (cluster.isPve8() ? "9.2.0" : "10.0.13") + ",ctime=" + cluster.timeline.seconds());
        if (settings.containsKey("tags") && !cluster.isPve8()) {
            new KeyPrivileges(caller, vmId, pool).checkTags(cluster, "", settings.get("tags"));
            settings.put("tags", cluster.options.normalizeTags(settings.get("tags")));
        }
        settings.replaceAll(Vm::stored);
        vm.config.clear();
        vm.config.putAll(settings);
        vm.normalize();
        if (pool != null) {
            cluster.access.pools().assign(vmId, pool);
        }
    }

    /** The first disk, the first CD drive and the first NIC. */
    private static String defaultBootOrder(Map<String, String> settings) {
        List<Drive> bootable = DriveSchemas.SLOTS.stream()
                .filter(slot -> settings.containsKey(slot) && !slot.matches("efidisk0|tpmstate0"))
                .map(slot -> Drive.parse(slot, settings.getOrDefault(slot, "")))
                .toList();
        return Vm.printBootOrder(Stream.of(
                        bootable.stream().filter(drive -> !drive.isCdrom()).map(Drive::slot),
                        bootable.stream().filter(Drive::isCdrom).map(Drive::slot),
                        IntStream.range(0, 32).mapToObj(index -> "net" + index).filter(settings::containsKey))
                .flatMap(devices -> devices.limit(1))
                .toList());
    }
}
