package dev.pulumiproxmox.simulator.cluster;

import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.vm.Vm;
import dev.pulumiproxmox.simulator.vm.VmStatus;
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
        for (Vm vm : cluster.vms.all()) {
            vms.put(vm.id(), VmStatus.sample(cluster, vm));
            guestMemory.merge(vm.node(), vm.isRunning() ? vm.memoryMb() * Sizes.MIB : 0, Long::sum);
        }
    }

    /** The row of a VM in {@code /cluster/resources} and in a pool. */
    public Row row(Cluster cluster, Vm vm) {
        var row = Row.of("id", "qemu/" + vm.id())
                .with("type", "qemu")
                .with("vmid", vm.id())
                .with("node", vm.node())
                .with("status", "unknown");
        return cluster.nodes.isUp(vm.node()) ? row.withAll(vms.getOrDefault(vm.id(), row)) : row;
    }

    public long usedMemory(NodeSpec node) {
        return Math.min(node.memoryMb() * Sizes.MIB, HOST_MEMORY + guestMemory.getOrDefault(node.name(), 0L));
    }
}
