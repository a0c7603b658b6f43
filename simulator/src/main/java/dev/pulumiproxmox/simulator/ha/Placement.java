package dev.pulumiproxmox.simulator.ha;

import static java.util.Comparator.comparingLong;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.Row;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Where the rules want a resource, as the basic scheduler decides it. */
public record Placement(Cluster cluster, String sid) {
    /** The node that it should run on; its own if no other will do. */
    String choose(Service service) {
        Map<String, Long> allowed = allowedNodes();
        List<String> apart = nodesOf(rules().apart(sid));
        List<String> together = companions().stream()
                .map(other -> nodesOf(Set.of(other)))
                .flatMap(nodes -> nodes.stream().skip(Math.max(0, nodes.size() - 1)))
                .toList();
        boolean stays = !cluster.ha.failsBack(sid)
                && service.failedNodes.isEmpty()
                && allowed.containsKey(service.node)
                && (together.contains(service.node) || !apart.contains(service.node));
        if (stays || allowed.isEmpty()) {
            return service.node;
        }
        long highest = Collections.max(allowed.values());
        allowed.values().removeIf(priority -> priority < highest);
        var preferred = new TreeSet<>(allowed.keySet());
        service.failedNodes.forEach(preferred::remove);
        apart.forEach(preferred::remove);
        return preferred.stream()
                .min(comparingLong((String node) -> -Collections.frequency(together, node))
                        .thenComparing(node -> !node.equals(service.node))
                        .thenComparingLong(this::load))
                .orElse(service.node);
    }

    /** The resources that move with it. */
    public List<String> companions() {
        return rules().together(sid).stream()
                .filter(other -> !other.equals(sid) && cluster.ha.services.containsKey(other))
                .sorted()
                .toList();
    }

    /** The resources that keep it off a node. */
    public List<Row> blockers(String node) {
        return rules().apart(sid).stream()
                .filter(other -> Optional.ofNullable(cluster.ha.services.get(other))
                        .filter(service -> service.node.equals(node) && service.target == null)
                        .isPresent())
                .sorted()
                .map(other -> Row.of("sid", other).with("cause", "resource-affinity"))
                .toList();
    }

    private RuleSet rules() {
        return cluster.ha.effectiveRules();
    }

    /** A rule that is not strict puts the other nodes last. */
    private Map<String, Long> allowedNodes() {
        Optional<Rule> rule = rules().nodeRule(sid);
        var nodes = new TreeMap<String, Long>();
        if (rule.filter(Rule::strict).isEmpty()) {
            cluster.nodes.names().forEach(node -> nodes.put(node, -1L));
        }
        rule.ifPresent(found -> nodes.putAll(found.nodes()));
        nodes.keySet().removeIf(node -> !cluster.nodes.names().contains(node) || !cluster.nodes.isUp(node));
        return nodes;
    }

    private List<String> nodesOf(Set<String> resources) {
        return cluster.ha.services.entrySet().stream()
                .filter(service -> resources.contains(service.getKey()))
                .flatMap(service -> service.getValue().usedNodes().stream())
                .toList();
    }

    private long load(String node) {
        return Collections.frequency(nodesOf(cluster.ha.services.keySet()), node)
                + cluster.vms.guests().stream()
                        .filter(guest ->
                                guest.isRunning() && guest.node().equals(node) && !cluster.ha.manages(guest.id()))
                        .count();
    }
}
