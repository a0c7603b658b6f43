package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.MappingType;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.ha.Placement;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The local volumes and devices that a migration must copy, or that block it. */
public record MigrationPreconditions(Cluster cluster, Vm vm) {
    /** The answer of GET {@code migrate}, which calls a node allowed even if a local ISO will make the move fail. */
    public Row describe() {
        Optional<Placement> ha = cluster.ha
                .sid(vm.id())
                .filter(sid -> cluster.ha.manages(vm.id()) && !cluster.isPve8())
                .map(sid -> new Placement(cluster, sid));
        var allowed = new ArrayList<String>();
        var notAllowed = new Row();
        for (String node : cluster.nodes.names()) {
            List<String> missing = vm.allDrives().stream()
                    .filter(Drive::hasVolume)
                    .map(drive -> cluster.storages.specOf(drive.file()))
                    .filter(spec -> !spec.isOn(node))
                    .map(StorageSpec::id)
                    .distinct()
                    .toList();
            List<String> unmapped = unmappedOn(node);
            if (!node.equals(vm.node())) {
                Row reasons = Row.of("unavailable_storages", missing.isEmpty() ? null : missing)
                        .with("unavailable-resources", unmapped.isEmpty() ? null : unmapped)
                        .with(
                                "blocking-ha-resources",
                                ha.map(rules -> rules.blockers(node))
                                        .filter(blockers -> !blockers.isEmpty())
                                        .orElse(null));
                notAllowed.with(node, reasons);
                if (reasons.isEmpty()) {
                    allowed.add(node);
                }
            }
        }
        var mapped = new Row();
        var local = new ArrayList<>(localDevices());
        for (MappedDevice device : MappedDevice.allOf(cluster, vm)) {
            mapped.with(
                    device.key(),
                    Row.of("name", device.name()).with("live-migration", device.migratesLive() ? 1 : null));
            if (device.type() != MappingType.PCI || (vm.isRunning() && !device.migratesLive())) {
                local.add(device.key());
            }
        }
        return Row.of("running", vm.isRunning())
                .with("allowed_nodes", allowed)
                .with("not_allowed_nodes", notAllowed)
                .with("local_disks", localDrives().stream().map(this::describe).toList())
                .with("local_resources", local)
                .with("mapped-resources", List.copyOf(mapped.keySet()))
                .with("mapped-resource-info", mapped)
                .with("dependent-ha-resources", ha.map(Placement::companions).orElse(null))
                .with("has-dbus-vmstate", cluster.isPve8() ? null : true);
    }

    /** One drive for each volume that other nodes cannot see. */
    List<Drive> localDrives() {
        var byVolume = new TreeMap<String, Drive>();
        for (Drive drive : Stream.concat(vm.allDrives().stream(), vm.snapshotDrives().stream())
                .toList()) {
            boolean isLocal = drive.hasVolume()
                    ? !cluster.storages.specOf(drive.file()).isShared()
                    : !drive.file().equals("none") && !drive.option("shared").equals("1");
            if (isLocal) {
                byVolume.putIfAbsent(drive.file(), drive);
            }
        }
        return List.copyOf(byVolume.values());
    }

    List<String> localDevices() {
        return vm.config.keySet().stream()
                .filter(key -> key.matches("ivshmem|(usb|hostpci|serial|parallel)\\d+"))
                .filter(key -> !vm.value(key).matches("(?i)socket|.*(spice|mapping=).*"))
                .toList();
    }

    void checkMappedDevices(String target) {
        List<String> unmapped = unmappedOn(target);
        ApiError.failIf(
                !unmapped.isEmpty(),
                "can't migrate to '" + target + "': missing mapped devices " + String.join(", ", unmapped));
        List<String> fixed = MappedDevice.allOf(cluster, vm).stream()
                .filter(device -> vm.isRunning() && !device.migratesLive())
                .map(device -> device.key() + ":" + device.name())
                .toList();
        ApiError.failIf(
                !fixed.isEmpty(),
                "can't live migrate running VM which uses following mapped devices: " + String.join(", ", fixed));
    }

    private List<String> unmappedOn(String node) {
        return MappedDevice.allOf(cluster, vm).stream()
                .filter(device -> device.isMissingOn(node))
                .map(MappedDevice::key)
                .toList();
    }

    private Row describe(Drive drive) {
        return Row.of("volid", drive.file())
                .with("drivename", drive.isUnused() ? null : drive.slot())
                .with("size", drive.size().orElse(null))
                .with("cdrom", drive.isCdrom())
                .with("shared", false)
                .with("replicate", !drive.option("replicate").equals("0"))
                .with("is_attached", !drive.isUnused())
                .with("is_unused", drive.isUnused())
                .with("is_vmstate", false)
                .with("is_tpmstate", drive.slot().equals("tpmstate0"))
                .with("is_cloudinit", cluster.isPve8() ? null : drive.isCloudInit());
    }
}
