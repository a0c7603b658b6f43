package dev.pulumiproxmox.protocol.rpc;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The warnings of one run, so that a fleet of like resources does not repeat one for each. */
final class ShownWarnings {
    private final Map<String, Set<String>> urnsByText = new HashMap<>();

    /** Returns the resources that have given this warning, in order; none if this one has given it before. */
    synchronized List<String> add(String urn, String text) {
        Set<String> urns = urnsByText.computeIfAbsent(text, first -> new LinkedHashSet<>());
        return urns.add(urn) ? List.copyOf(urns) : List.of();
    }
}
