package dev.pulumiproxmox.guest.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import dev.pulumiproxmox.guest.state.GuestHistory;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.Listed;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the history of an id from the nodes' task logs. */
public record TaskHistory(Cluster cluster, CallContext context, GuestKind kind, int vmId) implements GuestHistory {
    private static final int LONGEST_LOG = 5_000;

    @Override
    public List<String> latestTasks() {
        return nodes().filter(Listed.Node::online)
                .flatMap(node -> tasks(node, 1))
                .map(task -> task.path("upid").asText())
                .toList();
    }

    @Override
    public Fate since(List<String> known) {
        Set<String> unseen = new HashSet<>(known);
        long latest = known.stream().mapToLong(TaskHistory::startOf).max().orElse(0);
        for (Listed.Node node : nodes().filter(Listed.Node::online).toList()) {
            // A node that was offline then has no known task, and only the time tells which of its tasks are older.
            long then = known.stream().anyMatch(upid -> upid.startsWith("UPID:" + node.name() + ":")) ? 0 : latest;
            boolean destroyed = tasks(node, LONGEST_LOG)
                    .takeWhile(task -> !unseen.remove(task.path("upid").asText()))
                    .filter(task -> startOf(task.path("upid").asText()) >= then)
                    .anyMatch(task -> task.path("type").asText().equals(kind.task("destroy"))
                            && task.path("status").asText("RUNNING").matches("OK|RUNNING|WARNINGS.*"));
            if (destroyed) return Fate.DESTROYED;
        }
        boolean seesAll = nodes().allMatch(node ->
                node.online() && cluster.permissions().get(context).has("/nodes/" + node.name(), "Sys.Audit"));
        return seesAll && unseen.isEmpty() ? Fate.KEPT : Fate.UNKNOWN;
    }

    /** A UPID has the start of its task in the fifth field, as hexadecimal seconds. */
    private static long startOf(String upid) {
        return Long.parseLong(Splitter.on(':').splitToList(upid).get(4), 16);
    }

    private Stream<Listed.Node> nodes() {
        return cluster.nodes().get(context).values().stream();
    }

    /** The newest comes first. */
    private Stream<JsonNode> tasks(Listed.Node node, int limit) {
        ApiRequest request = ApiRequest.get("list the tasks of " + kind.title(vmId), ApiPath.node(node.name(), "tasks"))
                .with(Map.of("vmid", vmId, "source", "all", "limit", limit));
        return cluster.api().get(context, request).valueStream();
    }
}
