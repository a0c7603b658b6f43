package dev.pulumiproxmox.guest.create;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/** The memory that this run has put on each node, so that its guests do not all go to one. */
final class NodeLoad {
    private final Map<String, Long> promisedMb = new HashMap<>();

    /** The node with most free memory, less what this run has put there. Among equals, the first. */
    synchronized String place(Map<String, Long> freeMbByNode, long memoryMb) {
        String chosen = Collections.min(
                        freeMbByNode.entrySet(),
                        Comparator.comparingLong(node -> promisedMb.getOrDefault(node.getKey(), 0L) - node.getValue()))
                .getKey();
        promise(chosen, memoryMb);
        return chosen;
    }

    synchronized void promise(String node, long memoryMb) {
        promisedMb.merge(node, memoryMb, Long::sum);
    }
}
