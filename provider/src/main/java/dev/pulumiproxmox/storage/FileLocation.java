package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.pve.VolumeId;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Where a file belongs.
 *
 * @param nodes sorted, and never empty
 * @param room the bytes that are free on the storage, on the node that has the least
 */
record FileLocation(String storage, boolean shared, List<String> nodes, long room) {
    /** Names for the copies that a file would have here. */
    Set<String> objects(VolumeId file) {
        return nodes.stream()
                .map(node -> new FileCopy(node, file, shared).object())
                .collect(Collectors.toSet());
    }

    /** The nodes that each need a copy of their own. */
    List<String> holders() {
        return shared ? nodes.subList(0, 1) : nodes;
    }
}
