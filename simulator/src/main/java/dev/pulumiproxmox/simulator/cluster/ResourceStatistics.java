package dev.pulumiproxmox.simulator.cluster;

import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Sizes;
import java.util.HashMap;
import java.util.Map;

/** What pvestatd last reported. It lags, and for a reused id it still describes the VM that was destroyed. */
public final class ResourceStatistics {
    private static final long HOST_MEMORY = 2 * Sizes.GIB;

    private final Map<Integer, Row> vms = new HashMap<>();
    private final Map<String, Long> guestMemory = new HashMap<>();
    private long due;

    /** Takes a new sample if its time has come. */
    public void catchUp(Cluster cluster) {
        if (cluster.timeline.millis() >= due) {
            sample(cluster);
        }
    }

    public void sample(Cluster cluster) {
        due = cluster.timeline.millis() + cluster.settings.resourceCycle.toMillis();
        vms.clear();
        guestMemory.clear();
        for (ClusterGuest vm : cluster.vms.guests()) {
            vms.put(vm.id(), vm.sample(cluster));
            guestMemory.merge(vm.node(), vm.isRunning() ? vm.memoryMb() * Sizes.MIB : 0, Long::sum);
        }
    }

    /** The row of a guest in {@code /cluster/resources} and in a pool. */
    public Row row(Cluster cluster, ClusterGuest vm) {
        var row = Row.of("id", vm.kind().apiName() + "/" + vm.id())
                .with("type", vm.kind().apiName())
                .with("vmid", vm.id())
                .with("node", vm.node())
                .with("status", "unknown");
        return cluster.nodes.isUp(vm.node()) ? row.withAll(vms.getOrDefault(vm.id(), row)) : row;
    }

    public long usedMemory(NodeSpec node) {
        return Math.min(node.memoryMb() * Sizes.MIB, HOST_MEMORY + guestMemory.getOrDefault(node.name(), 0L));
    }
}
