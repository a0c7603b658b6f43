package dev.pulumiproxmox.protocol.rpc;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The warnings that a run has shown, so that many similar resources do not each repeat the same one. */
final class ShownWarnings {
    private final Map<String, Set<String>> urnsByText = new HashMap<>();

    /**
     * Returns the resources that have given this warning, in order. The list is empty if this resource has given it
     * before.
     */
    synchronized List<String> add(String urn, String text) {
        Set<String> urns = urnsByText.computeIfAbsent(text, first -> new LinkedHashSet<>());
        return urns.add(urn) ? List.copyOf(urns) : List.of();
    }
}
