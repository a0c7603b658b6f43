package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.MappingType;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.DeviceSchemas;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A VM's device that names a resource mapping. The mapping is looked up only to start or migrate the VM. */
record MappedDevice(Cluster cluster, String key, MappingType type, String name) {
    static List<MappedDevice> allOf(Cluster cluster, Vm vm) {
        return vm.config.keySet().stream()
                .sorted()
                .flatMap(key -> of(cluster, key, vm.value(key)).stream())
                .toList();
    }

    private static Optional<MappedDevice> of(Cluster cluster, String key, String value) {
        return switch (Text.family(key)) {
            case "hostpci" ->
                Optional.ofNullable(DeviceSchemas.HOSTPCI.parse(value).get("mapping"))
                        .map(name -> new MappedDevice(cluster, key, MappingType.PCI, name));
            case "usb" ->
                Optional.ofNullable(DeviceSchemas.USB.parse(value).get("mapping"))
                        .map(name -> new MappedDevice(cluster, key, MappingType.USB, name));
            case "virtiofs" ->
                Optional.ofNullable(DeviceSchemas.VIRTIOFS.parse(value).get("dirid"))
                        .map(name -> new MappedDevice(cluster, key, MappingType.DIR, name));
            default -> Optional.empty();
        };
    }

    boolean migratesLive() {
        return mapping().filter(row -> row.isOn("live-migration-capable")).isPresent();
    }

    /** Proxmox's check before a migration does not expect a mapping that is missing altogether. */
    boolean isMissingOn(String node) {
        ApiError.failIf(
                mapping().isEmpty(),
                "Can't use an undefined value as an ARRAY reference"
                        + " at /usr/share/perl5/PVE/QemuMigrate/Helpers.pm line 63.");
        return entriesOn(node).isEmpty();
    }

    void checkStart(String node) {
        List<Map<String, String>> entries = entriesOn(node);
        if (type == MappingType.DIR) {
            ApiError.failIf(mapping().isEmpty(), "Directory ID " + name + " does not exist.");
            ApiError.failIf(entries.isEmpty(), "No directory mapping for node " + node + ".");
        }
        ApiError.failIf(entries.isEmpty(), type + " device mapping not found for '" + name + "'");
        ApiError.failIf(
                type == MappingType.USB && entries.size() > 1, "More than one USB mapping per host not supported");
        String prefix =
                switch (type) {
                    case PCI -> "PCI device mapping invalid (hardware probably changed): ";
                    case USB -> "USB Mapping invalid (hardware probably changed): ";
                    case DIR -> "directory mapping invalid: ";
                };
        for (var entry : entries) {
            type.problem(name, entry, cluster.settings).ifPresent(problem -> {
                throw ApiError.failure(prefix + problem);
            });
        }
    }

    private Optional<Row> mapping() {
        return Optional.ofNullable(cluster.mappings.of(type).get(name));
    }

    private List<Map<String, String>> entriesOn(String node) {
        return type.entriesOn(mapping().orElseGet(Row::new), node);
    }
}
