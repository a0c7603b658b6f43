package dev.pulumiproxmox.config;

import dev.pulumiproxmox.pve.MappingType;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The nodes that each mapping will have once this run has created or changed it. */
public final class PlannedMappings {
    private final Map<ObjectName, Set<String>> nodes = new ConcurrentHashMap<>();

    public static PlannedMappings of(RunMemory memory) {
        return memory.shared(PlannedMappings.class, PlannedMappings::new);
    }

    /** No nodes means that they are not known yet. */
    public void plan(ObjectName mapping, Set<String> planned) {
        nodes.put(mapping, planned);
    }

    /** Empty if the run leaves the mapping as it is. */
    public Optional<Set<String>> nodesOf(MappingType type, String name) {
        return Optional.ofNullable(nodes.get(new ObjectName(type.noun(), name)));
    }
}
