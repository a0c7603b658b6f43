package dev.pulumiproxmox.guest.apply;

import dev.pulumiproxmox.guest.state.GuestHistory;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.Listed;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the history of an id from the nodes' task logs. */
record TaskHistory(Cluster cluster, CallContext context, GuestKind kind, int vmId) implements GuestHistory {
    /** Enough to get past the destroys that failed. */
    private static final int LISTED = 10;

    @Override
    public List<String> lastDestroys() {
        return cluster.nodes().get(context).values().stream()
                .filter(Listed.Node::online)
                .flatMap(node -> lastDestroy(node.name()).stream())
                .toList();
    }

    @Override
    public boolean isComplete() {
        return cluster.nodes().get(context).values().stream()
                .allMatch(node ->
                        node.online() && cluster.permissions().get(context).has("/nodes/" + node.name(), "Sys.Audit"));
    }

    private Optional<String> lastDestroy(String node) {
        ApiRequest request = ApiRequest.get("list the tasks of " + kind.title(vmId), ApiPath.node(node, "tasks"))
                .with(Map.of("vmid", vmId, "typefilter", kind.task("destroy"), "source", "all", "limit", LISTED));
        return cluster.api()
                .get(context, request)
                .valueStream()
                .filter(task -> task.path("status").asText("RUNNING").matches("OK|RUNNING|WARNINGS.*"))
                .map(task -> task.path("upid").asText())
                .findFirst();
    }
}
