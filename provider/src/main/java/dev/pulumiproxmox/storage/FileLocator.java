package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Chooses a file's storage and nodes. The same cluster gives the same choice, so a second run finds the file of the
 * first.
 */
record FileLocator(Preflight checks, String content) {
    static final PropertyPath STORAGE = PropertyPath.of("storage");
    static final PropertyPath NODES = PropertyPath.of("nodes");

    /** Empty only if an error was added to the checks. */
    Optional<FileLocation> find(@Nullable String storage, @Nullable List<String> declaredNodes) {
        List<String> nodes = declaredNodes == null ? reachableNodes() : usable(declaredNodes);
        if (nodes.isEmpty()) return Optional.empty();
        Map<String, List<Listed.Storage>> suitable = nodes.stream()
                .flatMap(node -> storagesOn(node).values().stream())
                .filter(entry -> entry.canWrite(content) && entry.active())
                .collect(Collectors.groupingBy(Listed.Storage::name, TreeMap::new, Collectors.toList()));
        String name = storage != null ? storage : choose(suitable, declaredNodes != null);
        List<Listed.Storage> views = suitable.getOrDefault(name, List.of());
        if (views.isEmpty() || (declaredNodes != null && views.size() < nodes.size())) {
            explainUnfit(name, nodes, declaredNodes != null);
            return Optional.empty();
        }
        return Optional.of(new FileLocation(
                name,
                views.get(0).shared(),
                views.stream().map(Listed.Storage::node).toList(),
                views.stream()
                        .filter(view -> view.totalBytes() > 0)
                        .mapToLong(Listed.Storage::freeBytes)
                        .min()
                        .orElse(Long.MAX_VALUE)));
    }

    /** If no storage is suitable, choose {@code local}, because the error about it is the most useful one. */
    private String choose(Map<String, List<Listed.Storage>> suitable, boolean needsEveryNode) {
        Comparator<List<Listed.Storage>> best = Comparator.comparing((List<Listed.Storage> views) ->
                        !checks.permissions().has("/storage/" + views.get(0).name(), "Datastore.AllocateTemplate"))
                .thenComparing(views -> needsEveryNode ? -views.size() : 0)
                .thenComparing(views -> !views.get(0).shared())
                .thenComparing(views -> -views.size())
                .thenComparing(views -> views.get(0).name());
        return suitable.values().stream()
                .min(best)
                .map(views -> views.get(0).name())
                .orElse("local");
    }

    private void explainUnfit(String storage, List<String> nodes, boolean everyNode) {
        String telling = nodes.stream()
                .filter(node -> storagesOn(node).containsKey(storage))
                .findFirst()
                .orElse(nodes.get(0));
        (everyNode ? nodes : List.of(telling)).forEach(node -> checks.storage(STORAGE, node, storage, content));
        needToWrite(checks, storage);
    }

    static void needToWrite(Preflight checks, String storage) {
        checks.need("/storage/" + storage, "Datastore.AllocateTemplate");
        checks.needAny("/storage/" + storage, "Datastore.Audit", "Datastore.AllocateSpace");
    }

    private List<String> usable(List<String> declared) {
        List<String> nodes = new ArrayList<>();
        for (int i = 0; i < declared.size(); i++) {
            if (checks.node(NODES.index(i), declared.get(i))) nodes.add(declared.get(i));
        }
        return nodes.stream().distinct().sorted().toList();
    }

    /** A node that is down is left out. It gets its copy once a refresh finds it online again. */
    List<String> reachableNodes() {
        List<String> nodes = new ArrayList<>();
        PveException.Unreachable failure = null;
        for (Listed.Node node : checks.cluster().nodes().get(checks.context()).values()) {
            if (!node.online()) continue;
            try {
                checks.cluster().storages(node.name()).get(checks.context());
                nodes.add(node.name());
            } catch (PveException.Unreachable e) {
                failure = e;
                checks.context().warn("Node " + node.name() + " does not answer, so it is left out for now.");
            }
        }
        if (nodes.isEmpty() && failure != null) throw failure;
        if (nodes.isEmpty()) checks.problems().error(NODES, "no node is online", "Check the cluster's quorum");
        return nodes;
    }

    Map<String, Listed.Storage> storagesOn(String node) {
        return checks.cluster().storages(node).get(checks.context());
    }
}
