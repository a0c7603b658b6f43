package dev.pulumiproxmox.simulator.cluster;

import java.util.List;

/** A node of the cluster. */
public record NodeSpec(String name, int cpus, long memoryMb, List<String> bridges, boolean hasKvm) {
    /** 32 CPUs, 64 GiB and the bridge {@code vmbr0}. */
    public static NodeSpec named(String name) {
        return new NodeSpec(name, 32, 65_536, List.of("vmbr0"), true);
    }

    public NodeSpec withCpus(int count) {
        return new NodeSpec(name, count, memoryMb, bridges, hasKvm);
    }

    public NodeSpec withMemoryMb(long size) {
        return new NodeSpec(name, cpus, size, bridges, hasKvm);
    }

    public NodeSpec withBridges(String... names) {
        return new NodeSpec(name, cpus, memoryMb, List.of(names), hasKvm);
    }

    public NodeSpec withoutKvm() {
        return new NodeSpec(name, cpus, memoryMb, bridges, false);
    }
}
