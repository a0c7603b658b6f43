package dev.pulumiproxmox.simulator.cluster;

import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.MappingSchemas;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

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

    /** Why an entry does not fit a host that has these devices and directories. */
    public Optional<String> problem(Map<String, String> entry, Predicate<String> hostHas) {
        String path = entry.getOrDefault("path", entry.getOrDefault("id", ""));
        return switch (this) {
            case PCI ->
                Text.split(path, ';').stream()
                        .map(address -> address.contains(".") ? address : address + ".0")
                        .filter(hostHas.negate())
                        .findFirst()
                        .map("pci device '%s' not found"::formatted);
            case USB -> Optional.of(path).filter(hostHas.negate()).map("usb device '%s' not found"::formatted);
            case DIR -> Optional.of(path).filter(hostHas.negate()).map("Path %s does not exist"::formatted);
        };
    }
}
