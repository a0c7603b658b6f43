package dev.pulumiproxmox.simulator.cluster;

import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.MappingSchemas;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a resource mapping stands for. */
public enum MappingType {
    PCI,
    USB,
    DIR;

    /** The name in paths of the API and of ACLs. */
    public String id() {
        return Text.lower(name());
    }

    public Schema entrySchema() {
        return switch (this) {
            case PCI -> MappingSchemas.PCI;
            case USB -> MappingSchemas.USB;
            case DIR -> MappingSchemas.DIRECTORY;
        };
    }

    /** The entries that a mapping has for one node. */
    public List<Map<String, String>> entriesOn(Row mapping, String node) {
        return mapping.items("map").stream()
                .<Map<String, String>>map(entrySchema()::parse)
                .filter(entry -> node.equals(entry.get("node")))
                .toList();
    }

    /** Why an entry of a mapping does not fit its node. */
    public Optional<String> problem(String mapping, Map<String, String> entry, Settings settings) {
        String path = entry.getOrDefault("path", entry.getOrDefault("id", ""));
        Optional<String> missing = Optional.of(path).filter(settings.hostHas.negate());
        return switch (this) {
            case PCI -> pciProblem(mapping, entry, settings);
            case USB -> missing.map("usb device '%s' not found"::formatted);
            case DIR -> missing.map("Path %s does not exist"::formatted);
        };
    }

    private static Optional<String> pciProblem(String mapping, Map<String, String> entry, Settings settings) {
        List<String> addresses = Text.list(entry.get("path")).stream()
                .map(address -> address.contains(".") ? address : address + ".0")
                .toList();
        return addresses.stream()
                .filter(settings.hostHas.negate())
                .findFirst()
                .map("pci device '%s' not found"::formatted)
                .or(() -> settings.pciDevices.stream()
                        .filter(device -> device.node().equals(entry.get("node"))
                                && device.address().equals(addresses.get(0)))
                        .findFirst()
                        .flatMap(device -> device.mismatch(mapping, entry)));
    }
}
