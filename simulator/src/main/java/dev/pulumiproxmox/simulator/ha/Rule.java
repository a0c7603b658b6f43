package dev.pulumiproxmox.simulator.ha;

import static java.util.stream.Collectors.joining;

import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What an enabled HA rule asks for.
 *
 * @param nodes the priority of each node; empty for a resource affinity rule
 */
public record Rule(String id, Kind kind, Set<String> resources, Map<String, Long> nodes, boolean strict) {
    public enum Kind {
        NODE,
        POSITIVE,
        NEGATIVE
    }

    static Rule of(String id, Row settings) {
        String affinity = settings.text("affinity");
        Kind kind = affinity.equals("positive") ? Kind.POSITIVE : Kind.NEGATIVE;
        return new Rule(
                id,
                affinity.isEmpty() ? Kind.NODE : kind,
                new TreeSet<>(Text.list(settings.text("resources"))),
                priorities(settings.text("nodes")),
                settings.isOn("strict"));
    }

    /** Reads a list such as {@code pve1:5,pve2}. */
    public static SortedMap<String, Long> priorities(String nodes) {
        var priorities = new TreeMap<String, Long>();
        for (String entry : Text.list(nodes)) {
            var parts = Text.split(entry, ':');
            priorities.put(parts.get(0), parts.size() > 1 ? Long.parseLong(parts.get(1)) : 0);
        }
        return priorities;
    }

    /** Sorts such a list, and drops a priority of 0. */
    public static String respellNodes(String nodes) {
        return priorities(nodes).entrySet().stream()
                .map(node -> node.getKey() + (node.getValue() == 0 ? "" : ":" + node.getValue()))
                .collect(joining(","));
    }

    boolean namesAny(Collection<String> others) {
        return !Collections.disjoint(resources, others);
    }

    boolean hasSeveralPriorities() {
        return Set.copyOf(nodes.values()).size() > 1;
    }
}
