package dev.pulumiproxmox.simulator.cluster;

import dev.pulumiproxmox.simulator.core.Row;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A PCI device of a node.
 *
 * @param address such as {@code 0000:01:00.0}
 * @param id the vendor's and the device's id, such as {@code 10de:1b80}; {@code subsystemId} has the same form
 */
public record PciDevice(String node, String address, String id, String subsystemId, int iommuGroup) {
    /** Its row in the node's list of hardware. */
    public Row describe() {
        return Row.of("id", address)
                .with("class", "0x030000")
                .with("vendor", "0x" + id.substring(0, 4))
                .with("device", "0x" + id.substring(5))
                .with("subsystem_vendor", "0x" + subsystemId.substring(0, 4))
                .with("subsystem_device", "0x" + subsystemId.substring(5))
                .with("iommugroup", iommuGroup);
    }

    /** A mapping's entry must repeat all that identifies the device, so that Proxmox notices a change of hardware. */
    Optional<String> mismatch(String mapping, Map<String, String> entry) {
        return new TreeMap<>(Map.of("id", id, "iommugroup", String.valueOf(iommuGroup), "subsystem-id", subsystemId))
                .entrySet().stream()
                        .filter(fact -> !fact.getValue().equals(entry.get(fact.getKey())))
                        .findFirst()
                        .map(fact -> entry.containsKey(fact.getKey())
                                ? "'%s' does not match for '%s' (%s != %s)"
                                        .formatted(fact.getKey(), mapping, fact.getValue(), entry.get(fact.getKey()))
                                : "missing expected property '%s' for device '%s'".formatted(fact.getKey(), address));
    }
}
