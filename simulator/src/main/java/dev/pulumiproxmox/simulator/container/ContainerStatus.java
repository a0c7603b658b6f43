package dev.pulumiproxmox.simulator.container;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.vm.Drive;
import dev.pulumiproxmox.simulator.vm.VmStatus;
import java.math.BigDecimal;

/** The figures that lists show of a container. */
public final class ContainerStatus {
    private ContainerStatus() {}

    /** For {@code /nodes/NODE/lxc}. */
    public static Row listed(Cluster cluster, Container container) {
        var row = common(cluster, container)
                .with("vmid", container.id())
                .with("type", "lxc")
                .with("cpus", cpus(cluster, container))
                .with("maxswap", Long.parseLong(container.config.getOrDefault("swap", "0")) * Sizes.MIB)
                .with("tags", container.config.get("tags"))
                .with("lock", container.config.get("lock"))
                .with("template", container.isTemplate() ? true : null)
                .withZeros("swap");
        return container.isRunning() ? row.with("pid", container.pid).withZeros(VmStatus.PRESSURES) : row;
    }

    static Row sample(Cluster cluster, Container container) {
        return common(cluster, container)
                .with("maxcpu", cpus(cluster, container))
                .with("template", container.isTemplate())
                .withZeros("memhost");
    }

    private static Row common(Cluster cluster, Container container) {
        return Row.of("name", container.config.getOrDefault("hostname", "CT" + container.id()))
                .with("status", container.isRunning() ? "running" : "stopped")
                .with("maxmem", container.memoryMb() * Sizes.MIB)
                .with(
                        "maxdisk",
                        container
                                .drive("rootfs")
                                .flatMap(Drive::size)
                                .filter(size -> size > 0)
                                .orElse(4 * Sizes.GIB))
                .with("uptime", container.isRunning() ? cluster.timeline.seconds() - container.startedAt : 0)
                .withZeros("cpu mem disk diskread diskwrite netin netout");
    }

    private static Number cpus(Cluster cluster, Container container) {
        var limit =
                new BigDecimal(container.config.getOrDefault("cores", container.config.getOrDefault("cpulimit", "0")));
        return limit.signum() > 0
                ? limit
                : BigDecimal.valueOf(cluster.nodes.get(container.node()).cpus());
    }
}
