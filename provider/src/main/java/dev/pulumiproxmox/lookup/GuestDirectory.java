package dev.pulumiproxmox.lookup;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.DatacenterOptions;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists guests as they are now. The cluster's list lags in names, status and what is a template, so each node is asked too. */
record GuestDirectory(Cluster cluster, CallContext context, GuestKind kind) {
    /** Fails if the filter names a node that does not exist, which would otherwise look like a node without guests. */
    static GuestDirectory open(Connection connection, GuestKind kind, GuestFilter filter, Call call) {
        var directory = new GuestDirectory(connection.cluster(), connection.context(call), kind);
        String node = filter.node();
        if (node != null && !directory.cluster.nodes().get(directory.context).containsKey(node)) {
            var checks = new Preflight(directory.cluster, directory.context, connection.memory());
            checks.node(PropertyPath.of("node"), node);
            checks.report(call);
        }
        return directory;
    }

    /** The guests that the filter may match, by VMID. */
    List<GuestSummary> candidates(GuestFilter filter, @Nullable Integer vmId) {
        Map<String, Optional<Map<Integer, Listed.NodeVm>>> byNode = new HashMap<>();
        return cluster.vms().fresh(context).values().stream()
                .filter(guest -> guest.kind() == kind
                        && (vmId == null || vmId == guest.id())
                        && filter.mayMatch(guest.node(), guest.pool()))
                .map(guest -> summary(
                        guest,
                        byNode.computeIfAbsent(guest.node(), this::current)
                                .map(vms -> vms.get(guest.id()))
                                .orElse(null)))
                .toList();
    }

    private Optional<Map<Integer, Listed.NodeVm>> current(String node) {
        Listed.Node member = cluster.nodes().get(context).get(node);
        try {
            if (member == null || member.online())
                return Optional.of(cluster.guestsOn(kind, node).fresh(context));
        } catch (PveException.Unreachable e) {
            context.progress(e.getMessage());
        }
        context.warn("Node " + node + " does not answer, so the names of its " + kind.noun()
                + "s may be missing or out of date.");
        return Optional.empty();
    }

    /** Proxmox 8 stores the tags of a new guest as they were typed, also where their case does not count. */
    private List<String> tagsOf(Listed.Vm guest) {
        List<String> lower = guest.tags().stream()
                .map(tag -> tag.toLowerCase(Locale.ROOT))
                .distinct()
                .sorted()
                .toList();
        return lower.equals(guest.tags()) || !DatacenterOptions.hasCaseSensitiveTags(cluster, context)
                ? lower
                : guest.tags();
    }

    private GuestSummary summary(Listed.Vm guest, Listed.@Nullable NodeVm now) {
        return new GuestSummary(
                guest.id(),
                now != null ? now.name() : Objects.requireNonNullElse(guest.name(), kind.capitalTitle(guest.id())),
                guest.node(),
                guest.pool(),
                tagsOf(guest),
                now != null ? now.template() : guest.template(),
                now != null ? now.status() : "unknown");
    }

    /** The guests that pass the filter, by VMID. */
    List<GuestSummary> matching(GuestFilter filter) {
        return candidates(filter, null).stream().filter(filter::matches).toList();
    }
}
