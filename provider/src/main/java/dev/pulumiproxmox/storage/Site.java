package dev.pulumiproxmox.storage;

import java.util.List;

/**
 * Where a file belongs.
 *
 * @param nodes sorted, and never empty
 * @param room the bytes that are free on the storage, on the node that has the least
 */
record Site(String storage, boolean shared, List<String> nodes, long room) {
    /** The nodes that each need a copy of their own. */
    List<String> holders() {
        return shared ? nodes.subList(0, 1) : nodes;
    }
}
