package dev.pulumiproxmox.vm.preflight;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.vm.step.Migrate;
import java.util.Map;

/** Proxmox stores any number of cores, but starts no VM with more than its node has. */
public record NodeSize(Preflight preflight, PlannedVm planned) {
    private static final PropertyPath CPU = PropertyPath.of("cpu");

    void check() {
        if (!isExceeded()) {
            return;
        }
        String cause =
                "node %s has %d CPUs, and does not start a VM with %d".formatted(planned.node(), nodeCpus(), vmCpus());
        String fix = "Lower cpu.cores or cpu.sockets, or choose a larger node";
        if (planned.startsQemu()) {
            preflight.problems().error(CPU, cause, fix);
        } else if (planned.desired().stage().isCreate()
                || planned.desired().isEdited(CPU)
                || planned.plan().has(Migrate.class)) {
            preflight.problems().warning(CPU, cause, fix);
        }
    }

    /** False if the node's size is hidden, as it is without Sys.Audit on it. A template may serve larger nodes. */
    public boolean isExceeded() {
        return !planned.desired().inputs().isUnknown(CPU)
                && !Boolean.TRUE.equals(planned.desired().args().template())
                && nodeCpus() > 0
                && vmCpus() > nodeCpus();
    }

    private int nodeCpus() {
        Listed.Node node = preflight.cluster().nodes().get(preflight.context()).get(planned.node());
        return node == null ? 0 : node.cpus();
    }

    private long vmCpus() {
        Map<String, String> values = planned.plan().result().values();
        return Long.parseLong(values.getOrDefault("cores", "1"))
                * Long.parseLong(values.getOrDefault("sockets", values.getOrDefault("smp", "1")));
    }
}
