package dev.pulumiproxmox.simulator.vm;

import static java.util.Objects.requireNonNull;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.DeviceSchemas;
import dev.pulumiproxmox.simulator.schema.DriveSchemas;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Which changes a running VM takes at once. False leaves a change pending; a failed attempt throws.
 *
 * @param features as they were before the update: Proxmox reads them once, even if the same update changes them
 */
record Hotplug(Cluster cluster, Vm vm, List<String> features) {
    private static final List<String> INSTANT = Text.list("description hookscript lock migrate_downtime migrate_speed"
            + " name onboot protection shares startup tags vmstatestorage ipconfig");
    private static final List<String> COLD_DISK_OPTIONS =
            Text.list("aio discard iothread queues product cache ssd vendor ro");
    private static final List<String> COLD_NIC_OPTIONS = Text.list("model macaddr queues mtu");

    /** Keys that QEMU never sees. */
    static boolean isInstant(String key) {
        return INSTANT.contains(Text.family(key)) || CloudInit.KEYS.contains(key);
    }

    /** Proxmox opens the tray and takes the medium out in two commands, so a guest can close it in between. */
    static void changeMedium(Vm vm, String slot) {
        ApiError.failIf(
                vm.guest != null && vm.guest.closesTray(),
                "VM " + vm.id() + " qmp command 'blockdev-remove-medium' failed - Tray of device '" + slot
                        + "' is not open");
    }

    boolean unplugs(String key) {
        if (DriveSchemas.isDrive(key)) {
            return unplugsDisk(key);
        }
        return switch (Text.family(key)) {
            case "net" -> has("network") && release(key);
            case "balloon" -> !vm.value(key).equals("0");
            case "agent" -> false;
            default -> isInstant(key) || changesSetting(key, "");
        };
    }

    boolean plugs(String key, String value) {
        if (DriveSchemas.isDrive(key)) {
            return !key.matches("efidisk0|tpmstate0") && plugsDrive(Drive.parse(key, value));
        }
        return Text.family(key).equals("net") ? plugsNic(key, value) : changesSetting(key, value);
    }

    private boolean changesSetting(String key, String value) {
        return switch (Text.family(key)) {
            case "hotplug" -> !(value + vm.value(key)).matches(".*(cpu|memory).*");
            case "tablet" -> has("usb");
            case "usb" -> has("usb") && vm.value("ostype").matches("l26|win(8|10|11)");
            case "vcpus" -> has("cpu");
            case "balloon" -> value.equals("0") == vm.value(key).equals("0");
            case "cpuunits", "cpulimit" -> true;
            case "agent" -> vm.config.containsKey(key) && withoutTrim(value).equals(withoutTrim(vm.value(key)));
            case "memory" -> {
                ApiError.failIf(has("memory") && Vm.memoryMb(value) < 1024, "memory can't be lower than 1024 MB");
                yield has("memory");
            }
            default -> false;
        };
    }

    private boolean plugsNic(String key, String value) {
        var nic = DeviceSchemas.NET.parse(value);
        var old = DeviceSchemas.NET.parse(vm.value(key));
        boolean sameDevice = nic.containsKey("bridge")
                && old.containsKey("bridge")
                && COLD_NIC_OPTIONS.stream().allMatch(option -> Objects.equals(nic.get(option), old.get(option)));
        if (!sameDevice && !has("network")) {
            return false;
        }
        if (!sameDevice && vm.config.containsKey(key)) {
            release(key);
        }
        String bridge = nic.get("bridge");
        ApiError.failIf(
                bridge != null && !cluster.nodes.network(vm.node()).isActive(bridge),
                sameDevice
                        ? "bridge '" + bridge + "' does not exist"
                        : "VM " + vm.id() + " qmp command 'netdev_add' failed - network script"
                                + " /usr/libexec/qemu-server/pve-bridge-hotplug failed with status 512");
        return true;
    }

    private boolean plugsDrive(Drive drive) {
        Drive old = vm.drive(drive.slot()).orElse(null);
        if (old == null) {
            return hasHotBus(drive.slot());
        }
        ApiError.failIf(old.isCdrom() != drive.isCdrom(), "unable to change media type");
        var volumes = new OwnedVolumes(cluster.storages, vm);
        if (old.isCdrom()) {
            // Only ejecting frees a cloud-init volume. Putting an ISO in its place leaks it.
            if (drive.file().equals("none")) {
                volumes.detach(old);
            }
            changeMedium(vm, drive.slot());
            return true;
        }
        if (old.file().equals(drive.file())) {
            return COLD_DISK_OPTIONS.stream()
                    .allMatch(option -> old.option(option).equals(drive.option(option)));
        }
        boolean swapped = unplugsDisk(drive.slot());
        if (swapped) {
            volumes.detach(old);
        }
        return swapped;
    }

    private boolean unplugsDisk(String slot) {
        ApiError.failIf(hasHotBus(slot) && vm.bootOrder().contains(slot), "can't unplug bootdisk '" + slot + "'");
        if (!hasHotBus(slot)) {
            return false;
        }
        if (slot.startsWith("virtio")) {
            return release(slot);
        }
        // QEMU drops a SCSI drive without the guest's consent, so a second attempt finds nothing left to unplug.
        if (!vm.droppedDrives.add(slot)) {
            return true;
        }
        if (vm.value("scsihw").equals("virtio-scsi-single")) {
            return release("virtio" + slot);
        }
        boolean wasLast = Drive.allIn(vm.config).stream()
                .map(Drive::slot)
                .filter(other -> other.startsWith("scsi"))
                .allMatch(vm.droppedDrives::contains);
        return !wasLast || release("scsihw0");
    }

    /** Asks the guest to give up a PCI device, and fails unless it does. */
    private boolean release(String device) {
        ApiError.failIf(
                vm.isPaused() || !requireNonNull(vm.guest).releasesDevices(),
                "error on hot-unplugging device '" + device + "' - still busy in guest?");
        return true;
    }

    private boolean hasHotBus(String slot) {
        return has("disk") && Text.family(slot).matches("scsi|virtio");
    }

    private boolean has(String feature) {
        return features.contains(feature);
    }

    private static Map<String, String> withoutTrim(String agent) {
        var options = DeviceSchemas.AGENT.parse(agent);
        options.remove("fstrim_cloned_disks");
        return options;
    }
}
