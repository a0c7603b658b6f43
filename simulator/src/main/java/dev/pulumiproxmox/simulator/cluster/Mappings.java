package dev.pulumiproxmox.simulator.cluster;

import dev.pulumiproxmox.simulator.core.Row;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;

/** The resource mappings, which give one name to a device or directory on each node. */
public final class Mappings {
    private final Map<MappingType, Map<String, Row>> byType = new EnumMap<>(MappingType.class);

    /** The mappings of one type, by id. */
    public Map<String, Row> of(MappingType type) {
        return byType.computeIfAbsent(type, key -> new TreeMap<>());
    }
}
