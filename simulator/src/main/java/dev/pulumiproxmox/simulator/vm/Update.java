package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.DeviceSchemas;
import dev.pulumiproxmox.simulator.schema.DriveSchemas;
import dev.pulumiproxmox.simulator.task.TaskContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Changes a configuration. Each key goes into the pending section by itself, and only then is anything applied, so a
 * failure leaves the earlier keys pending. The caller holds the VM's file lock.
 */
public final class Update {
    private final Cluster cluster;
    private final Caller caller;
    private final TaskContext work;
    private final Vm vm;
    private final UpdateRequest request;
    private final KeyPrivileges privileges;
    private final OwnedVolumes volumes;
    /** The running order, even when another is pending or being set. */
    private final List<String> bootOrder;

    private final Set<String> modified = new HashSet<>();

    public Update(Cluster cluster, Caller caller, TaskContext work, Vm vm, UpdateRequest request) {
        this.cluster = cluster;
        this.caller = caller;
        this.work = work;
        this.vm = vm;
        this.request = request;
        this.privileges = new KeyPrivileges(caller, vm.id(), null);
        this.volumes = new OwnedVolumes(cluster.storages, vm);
        this.bootOrder = new ArrayList<>(vm.bootOrder());
    }

    public void run() {
        request.checkAgainst(vm);
        var settings = new TreeMap<String, String>(cluster.settings.keyOrder);
        settings.putAll(request.settings());
        var deletes = new ArrayList<>(request.deletes());
        for (String key : request.reverts()) {
            if (vm.config.containsKey(key)) {
                settings.put(key, vm.value(key));
            } else if (vm.pending.containsKey(key)) {
                deletes.add(key);
            }
        }
        try {
            deletes.forEach(this::delete);
            settings.forEach(this::set);
            work.simulateWork();
            vm.pending.entrySet().removeIf(entry -> entry.getValue().equals(vm.config.get(entry.getKey())));
            vm.pendingDeletes.keySet().retainAll(vm.config.keySet());
            var changes = new PendingChanges(cluster, caller, vm);
            Map<String, String> errors = vm.isRunning() ? changes.hotplug(modified) : changes.apply();
            if (!errors.isEmpty()) {
                throw ApiError.badParameters(errors);
            }
        } finally {
            vm.normalize();
        }
    }

    private void delete(String key) {
        String value = vm.config.getOrDefault(key, vm.pending.get(key));
        if (value == null) {
            work.log("cannot delete '" + key + "' - not set in current configuration!");
            return;
        }
        modified.add(key);
        if (key.startsWith("unused")) {
            Drive drive = Drive.parse(key, value);
            vm.checkProtection("can't remove unused disk '" + drive.file() + "'");
            privileges.checkDrive(drive);
            volumes.destroy(drive, caller);
            vm.config.remove(key);
        } else if (key.equals("tags")) {
            privileges.checkTags(cluster, value, "");
            vm.config.remove(key);
        } else if (DriveSchemas.isDrive(key)) {
            vm.checkProtection("can't remove drive '" + key + "'");
            privileges.checkDrive(Drive.parse(key, value));
            if (vm.pending.containsKey(key)) {
                volumes.detach(Drive.parse(key, value));
            }
        } else {
            privileges.checkValue(key, value, "delete");
        }
        vm.pending.remove(key);
        if (vm.config.containsKey(key)) {
            vm.pendingDeletes.put(key, request.force());
        }
        if (bootOrder.remove(key)) {
            stageBootOrder();
        }
    }

    private void set(String key, String value) {
        modified.add(key);
        if (value.equals(vm.pending.get(key))) {
            return;
        }
        if (DriveSchemas.isDrive(key)) {
            setDrive(Drive.parse(key, value));
        } else if (key.equals("cipassword")) {
            vm.config.put(key, ConfigValues.isWindows(vm.value("ostype")) ? value : ConfigValues.hashedPassword(value));
        } else {
            if (vm.config.containsKey(key)) {
                privileges.checkValue(key, vm.value(key), "modify");
            }
            privileges.checkValue(key, value, "modify");
            vm.pending.put(key, Vm.stored(key, checked(key, value)));
        }
        vm.pendingDeletes.remove(key);
    }

    private String checked(String key, String value) {
        switch (key) {
            case "tags" -> {
                privileges.checkTags(cluster, vm.value(key), value);
                return cluster.options.normalizeTags(value);
            }
            case "boot" -> {
                return checkedBootOrder(value);
            }
            case "vga" -> ConfigValues.checkDisplay(value);
            case "machine" -> ConfigValues.machine(cluster, work, value, "");
            case "ostype" -> pinMachine(value);
            default -> {}
        }
        return value;
    }

    private void pinMachine(String osType) {
        if (!request.settings().containsKey("machine")
                && !vm.pending.containsKey("machine")
                && !modified.contains("machine")) {
            vm.pending.put("machine", ConfigValues.machine(cluster, work, vm.value("machine"), osType));
            vm.pending.remove("machine", "");
        }
    }

    private String checkedBootOrder(String value) {
        List<String> devices = Text.list(DeviceSchemas.BOOT.parse(value).get("order"));
        for (String device : devices) {
            boolean exists =
                    Stream.of(vm.config, vm.pending, request.settings()).anyMatch(keys -> keys.containsKey(device));
            ApiError.failIf(
                    !exists || request.deletes().contains(device),
                    "invalid bootorder: device '" + device + "' does not exist'");
        }
        if (devices.isEmpty()) {
            return value;
        }
        vm.pendingDeletes.put("bootdisk", false);
        return Vm.printBootOrder(devices);
    }

    private void setDrive(Drive drive) {
        String slot = drive.slot();
        vm.drive(slot).ifPresent(old -> {
            privileges.checkDrive(old);
            UnaryOperator<String> orDefault = version -> version.isEmpty() ? "v1.2" : version;
            ApiError.failIf(
                    old.file().equals(drive.file())
                            && !orDefault.apply(old.option("version")).equals(orDefault.apply(drive.option("version"))),
                    "cannot change TPM state version after creation");
        });
        privileges.checkDrive(drive);
        Optional.ofNullable(vm.pending.get(slot)).ifPresent(old -> volumes.detach(Drive.parse(slot, old)));
        var disks = new VolumeAllocator(cluster, work, vm.node(), vm.id());
        try {
            vm.pending.put(
                    slot,
                    disks.allocateIfRequested(drive, vm.allDrives(), vm.isTemplate())
                            .print());
        } catch (ApiError e) {
            disks.undo();
            throw e;
        }
        if (drive.isRemovable() && !bootOrder.isEmpty() && !bootOrder.contains(slot)) {
            bootOrder.add(slot);
            stageBootOrder();
        }
    }

    private void stageBootOrder() {
        vm.pending.put("boot", Vm.printBootOrder(bootOrder));
        modified.add("boot");
    }
}
