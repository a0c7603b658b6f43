package dev.pulumiproxmox.guest.create;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.guest.apply.GuestOperation;
import dev.pulumiproxmox.guest.args.GuestArgs;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans a guest on the node that the program names, or else on the emptiest one that has all that it needs and that the token may use.
 *
 * @param planOn plans the guest on one node
 * @param obstacles counts what that node or the token lacks for a plan
 */
public record Placement<P extends GuestCreatePlan>(
        GuestOperation<?> operation, Function<String, P> planOn, ToIntFunction<P> obstacles) {
    /**
     * Chooses the node, and returns the plan for it.
     *
     * @param bound whether a clone of the source works only on the source's node
     * @param present where an earlier run has left the guest, which is kept if it will do
     */
    public P choose(@Nullable String declared, @Nullable LiveGuest<?> source, boolean bound, @Nullable String present) {
        NodeLoad load = operation.memory().shared(NodeLoad.class, NodeLoad::new);

        if (declared != null) {
            Preflight node = operation.newPreflight();
            node.node(PropertyPath.of("node"), declared);
            node.problems().throwIfErrors();
            P createPlan = planOn.apply(declared);
            load.promise(declared, memoryMb(createPlan));
            return createPlan;
        }
        // Among equals the source's own node comes first, which saves a migration.
        List<Listed.Node> online = operation.cluster().nodes().get(operation.context()).values().stream()
                .filter(node -> node.online()
                        && (source == null || !bound || node.name().equals(source.node())))
                .sorted(Comparator.comparing(
                        node -> source == null || !node.name().equals(source.node())))
                .toList();
        Map<String, P> plans = new HashMap<>();
        TreeMap<Integer, List<Listed.Node>> byObstacles = new TreeMap<>();
        RuntimeException noNode =
                new UserError("No node that could hold the " + operation.kind().noun() + " is online.");
        for (Listed.Node node : online) {
            try {
                P createPlan = planOn.apply(node.name());
                byObstacles
                        .computeIfAbsent(obstacles.applyAsInt(createPlan), count -> new ArrayList<>())
                        .add(node);
                plans.put(node.name(), createPlan);
            } catch (PveException.Unreachable down) {
                noNode = down;
            }
        }
        if (byObstacles.isEmpty()) {
            throw noNode;
        }
        // If every node lacks something, the one that lacks least gives the most useful error.
        List<Listed.Node> best = byObstacles.firstEntry().getValue();
        boolean stays = best.stream().anyMatch(node -> node.name().equals(present));
        long memoryMb = memoryMb(Objects.requireNonNull(plans.get(best.get(0).name())));
        return Objects.requireNonNull(plans.get(stays ? present : load.place(freeMb(best), memoryMb)));
    }

    /** For a preview. If the declared node is missing or offline, that is reported, and the rest is checked on whichever would do. */
    public static <A extends Record & GuestArgs> Props<A> withUsableNode(Preflight preflight, Props<A> inputs) {
        PropertyPath path = PropertyPath.of("node");
        String node = inputs.value().node();
        return node == null || preflight.node(path, node) ? inputs : inputs.with(path, null);
    }

    private static long memoryMb(GuestCreatePlan createPlan) {
        return Boolean.TRUE.equals(createPlan.desired().args().template())
                ? 0
                : createPlan.plan().result().memoryMb();
    }

    /** Without Sys.Audit a node's memory is hidden. Then the nodes are taken to be alike, and to run only the guests that we see. */
    private Map<String, Long> freeMb(List<Listed.Node> nodes) {
        boolean shown = nodes.size() == 1 || nodes.stream().allMatch(node -> node.memoryTotal() > 0);
        Map<String, Long> free = new LinkedHashMap<>();
        for (Listed.Node node : nodes) {
            long bytes = shown
                    ? node.memoryTotal() - node.memoryUsed()
                    : -kindsOn(node.name())
                            .flatMap(kind ->
                                    operation
                                            .cluster()
                                            .guestsOn(kind, node.name())
                                            .get(operation.context())
                                            .values()
                                            .stream())
                            .filter(guest -> guest.status().equals("running"))
                            .mapToLong(Listed.NodeVm::memoryBytes)
                            .sum();
            free.put(node.name(), bytes >> 20);
        }
        return free;
    }

    /** The kinds of guest that a node has, so that the list of the other is not read. */
    private Stream<GuestKind> kindsOn(String node) {
        return operation.cluster().vms().get(operation.context()).values().stream()
                .filter(guest -> guest.node().equals(node))
                .map(Listed.Vm::kind)
                .distinct();
    }
}
