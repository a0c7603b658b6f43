package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.schema.DriveSchemas;

/** The figures that lists show of a VM. */
public final class VmStatus {
    public static final String PRESSURES =
            "pressurecpufull pressurecpusome pressureiofull pressureiosome pressurememoryfull pressurememorysome";

    private VmStatus() {}

    /** For {@code /nodes/NODE/qemu}. */
    public static Row listed(Cluster cluster, Vm vm) {
        var row = common(cluster, vm)
                .with("vmid", vm.id())
                .with("cpus", cpus(cluster, vm))
                .with("tags", vm.config.get("tags"))
                .with("lock", vm.config.get("lock"))
                .with("template", vm.isTemplate() ? true : null)
                .with("serial", vm.config.subMap("serial0", "serial9").isEmpty() ? null : true);
        if (!vm.value("balloon").matches("0?")) {
            row.with("balloon_min", Long.parseLong(vm.value("balloon")) * Sizes.MIB)
                    .with("shares", Integer.parseInt(vm.config.getOrDefault("shares", "1000")));
        }
        if (vm.isRunning()) {
            row.with("pid", vm.pid).withZeros(PRESSURES);
        }
        return row;
    }

    /** For {@code status/current}. */
    public static Row current(Cluster cluster, Vm vm) {
        return listed(cluster, vm)
                .with("qmpstatus", !vm.isPaused() ? power(vm) : vm.neverRan ? "prelaunch" : "paused")
                .with("agent", vm.hasAgent() ? true : null)
                .with("ha", ha(cluster, vm.id()));
    }

    /** The part of a guest's {@code status/current} that is about HA. */
    public static Row ha(Cluster cluster, int id) {
        return cluster.ha.status(id);
    }

    /** What pvestatd reports. */
    public static Row sample(Cluster cluster, Vm vm) {
        return common(cluster, vm)
                .with("maxcpu", cpus(cluster, vm))
                .with("template", vm.isTemplate())
                .withZeros("diskread diskwrite");
    }

    static long cores(Vm vm) {
        return Long.parseLong(vm.config.getOrDefault("sockets", "1"))
                * Long.parseLong(vm.config.getOrDefault("cores", "1"));
    }

    private static Row common(Cluster cluster, Vm vm) {
        long bootDiskSize = vm.bootOrder().stream()
                .filter(DriveSchemas::isDrive)
                .flatMap(slot -> vm.drive(slot).stream())
                .filter(drive -> !drive.isCdrom())
                .flatMap(drive -> drive.size().stream())
                .findFirst()
                .orElse(0L);
        return Row.of("name", vm.config.getOrDefault("name", "VM " + vm.id()))
                .with("status", power(vm))
                .with("maxmem", vm.memoryMb() * Sizes.MIB)
                .with("maxdisk", bootDiskSize)
                .with("uptime", vm.isRunning() ? cluster.timeline.seconds() - vm.startedAt : 0)
                .withZeros("cpu mem memhost disk netin netout");
    }

    private static long cpus(Cluster cluster, Vm vm) {
        return vm.config.containsKey("vcpus")
                ? Long.parseLong(vm.value("vcpus"))
                : Math.min(cores(vm), cluster.nodes.get(vm.node()).cpus());
    }

    private static String power(Vm vm) {
        return vm.isRunning() ? "running" : "stopped";
    }
}
