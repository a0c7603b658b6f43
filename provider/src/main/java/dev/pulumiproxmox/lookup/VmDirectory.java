package dev.pulumiproxmox.lookup;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.DatacenterOptions;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists VMs as they are now. The cluster's list lags in names, status and what is a template, so each node is asked too. */
record VmDirectory(Cluster cluster, CallContext context) {
    /** Fails if the filter names a node that does not exist, which would otherwise look like a node without VMs. */
    static VmDirectory open(Connection connection, VmFilter filter, Call call) {
        var directory = new VmDirectory(connection.cluster(), connection.context(call));
        String node = filter.node();
        if (node != null && !directory.cluster.nodes().get(directory.context).containsKey(node)) {
            var checks = new Preflight(directory.cluster, directory.context, connection.memory());
            checks.node(PropertyPath.of("node"), node);
            checks.report(call);
        }
        return directory;
    }

    /** The VMs that the filter may match, by VMID. */
    List<VirtualMachineSummary> candidates(VmFilter filter, @Nullable Integer vmId) {
        Map<String, Optional<Map<Integer, Listed.NodeVm>>> byNode = new HashMap<>();
        return cluster.vms().fresh(context).values().stream()
                .filter(vm -> vm.qemu() && (vmId == null || vmId == vm.id()) && filter.mayMatch(vm.node(), vm.pool()))
                .map(vm -> summary(
                        vm,
                        byNode.computeIfAbsent(vm.node(), this::current)
                                .map(vms -> vms.get(vm.id()))
                                .orElse(null)))
                .toList();
    }

    private Optional<Map<Integer, Listed.NodeVm>> current(String node) {
        Listed.Node member = cluster.nodes().get(context).get(node);
        try {
            if (member == null || member.online())
                return Optional.of(cluster.vmsOn(node).fresh(context));
        } catch (PveException.Unreachable e) {
            context.progress(e.getMessage());
        }
        context.warn("Node " + node + " does not answer, so the names of its VMs may be missing or out of date.");
        return Optional.empty();
    }

    /** Proxmox 8 stores the tags of a new VM as they were typed, also where their case does not count. */
    private List<String> tagsOf(Listed.Vm vm) {
        List<String> lower = vm.tags().stream()
                .map(tag -> tag.toLowerCase(Locale.ROOT))
                .distinct()
                .sorted()
                .toList();
        return lower.equals(vm.tags()) || !DatacenterOptions.hasCaseSensitiveTags(cluster, context) ? lower : vm.tags();
    }

    private VirtualMachineSummary summary(Listed.Vm vm, Listed.@Nullable NodeVm now) {
        return new VirtualMachineSummary(
                vm.id(),
                now != null ? now.name() : Objects.requireNonNullElse(vm.name(), "VM " + vm.id()),
                vm.node(),
                vm.pool(),
                tagsOf(vm),
                now != null ? now.template() : vm.template(),
                now != null ? now.status() : "unknown");
    }
}
