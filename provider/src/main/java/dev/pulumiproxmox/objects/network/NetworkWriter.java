package dev.pulumiproxmox.objects.network;

import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Retry;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stages and applies this run's changes to node networks, one at a time on each node. Proxmox has one staged file for
 * each node, which everybody shares, and can only apply all of it.
 */
final class NetworkWriter {
    /** A note that stays if a reload fails. Proxmox has then replaced the file, so nothing else shows that work is left. */
    static final String NEEDS_RELOAD = "needsReload";

    /** Resources that do not refer to each other arrive in any order, but close together. */
    private static final Duration ARRIVAL = Duration.ofSeconds(1);

    private static final Duration OTHER_RESOURCE = Duration.ofSeconds(30);

    /** What the run's resources are to do, or have done, by node and name. */
    private final Map<String, InterfaceChange> planned = new ConcurrentHashMap<>();

    private final Set<InterfaceChange> waiting = ConcurrentHashMap.newKeySet();

    static NetworkWriter of(ObjectCall<?> call) {
        return call.preflight().memory().shared(NetworkWriter.class, NetworkWriter::new);
    }

    /** Waits for a write that is under way, so it never sees a change that this run has staged. */
    static NodeNetwork read(ObjectCall<?> call, String node) {
        return call.inTurn(lockOf(node), () -> NodeNetwork.read(call, node));
    }

    /** The interfaces as the resources that have been checked so far will leave them. */
    Map<String, NodeInterface> asPlanned(NodeNetwork network) {
        Map<String, NodeInterface> result = new TreeMap<>(network.interfaces());
        plannedOn(network.node()).forEach(change -> result.compute(change.name(), (name, old) -> change.after()));
        return result;
    }

    /** Reads the network, and reports staged changes that no resource of this run is to make. */
    NodeNetwork preflight(ObjectCall<?> call, InterfaceChange change) {
        planned.put(call.id(), change);
        Retry retry = Retry.within(ARRIVAL, Backoff.POLLING, call.context());
        while (true) {
            NodeNetwork network = read(call, change.node());
            if (change.isEmpty() || network.changes().isEmpty() || isPlanned(network)) return network;
            if (retry.isLast()) {
                refuse(network, call.preflight().problems());
                return network;
            }
            retry.pause("the run's other resources");
        }
    }

    /** If a killed run left another resource's change staged, that resource goes first. */
    void write(ObjectCall<?> call, InterfaceChange change) {
        Retry retry = Retry.within(OTHER_RESOURCE, Backoff.POLLING, call.context());
        while (true) {
            waiting.add(change);
            Optional<NodeNetwork> blocked;
            try {
                blocked = call.inTurn(lockOf(change.node()), () -> {
                    waiting.remove(change);
                    return tryWrite(call, change);
                });
            } finally {
                waiting.remove(change);
            }
            if (blocked.isEmpty()) return;
            if (!isPlanned(blocked.get()) || retry.isLast()) {
                Problems problems = new Problems();
                refuse(blocked.get(), problems);
                problems.throwIfErrors();
            }
            retry.pause("another resource to apply its change on node " + change.node());
        }
    }

    /** Returns the network if other changes are staged. This change is then not among them. */
    private Optional<NodeNetwork> tryWrite(ObjectCall<?> call, InterfaceChange change) {
        NodeNetwork start = NodeNetwork.read(call, change.node());
        if (!start.changes().isEmpty() && !change.isAllThatIsStaged(start)) return Optional.of(start);
        NodeNetwork staged = stage(call, start, change.name(), change.after());
        if (!staged.differsOnlyIn(change.name(), start)) {
            return Optional.of(stage(call, staged, change.name(), change.before()));
        }
        if (!Objects.equals(staged.interfaces().get(change.name()), change.after())) {
            stage(call, staged, change.name(), change.before());
            throw new UserError(
                    "The staged " + call.name()
                            + " is not what was sent, so nothing was applied. Somebody may be editing it. Look at the node's network, and run again.");
        }
        // One reload is enough for all the marks that go at the end of a run.
        if (!change.isEmpty()
                || call.notes().containsKey(NEEDS_RELOAD)
                || waiting.stream().noneMatch(next -> next.node().equals(change.node()) && next.isEmpty())) {
            apply(call, change.node());
        }
        return Optional.empty();
    }

    /** Returns the network once it has the wanted interface, or none of that name for null. */
    private static NodeNetwork stage(
            ObjectCall<?> call, NodeNetwork start, String name, @Nullable NodeInterface wanted) {
        NodeInterface present = start.interfaces().get(name);
        if (Objects.equals(present, wanted)) return start;
        ApiPath all = ApiPath.node(start.node(), "network");
        try {
            if (wanted == null) {
                call.remove(ApiRequest.delete("delete the " + call.name(), all.resolve(name)));
            } else if (present == null) {
                call.send(withChanges(
                        ApiRequest.post("create the " + call.name(), all).with("iface", name),
                        ObjectConfig.EMPTY,
                        wanted));
            } else {
                call.send(withChanges(
                        ApiRequest.put("update the " + call.name(), all.resolve(name)), present.config(), wanted));
            }
        } catch (PveException.OutcomeUnknown lost) {
            if (Objects.equals(NodeNetwork.read(call, start.node()).interfaces().get(name), present)) throw lost;
        }
        return NodeNetwork.read(call, start.node());
    }

    /** An update that leaves out an address drops it, or turns it off. */
    private static ApiRequest withChanges(ApiRequest request, ObjectConfig present, NodeInterface wanted) {
        ObjectConfig writable = wanted.config()
                .with("bridge_stp", present.get("bridge_stp"))
                .with("bridge_fd", present.get("bridge_fd"));
        return new ObjectChange(present, writable)
                .addTo(request)
                .with("type", wanted.type())
                .with("cidr", writable.get("cidr"))
                .with("cidr6", writable.get("cidr6"));
    }

    private static void apply(ObjectCall<?> call, String node) {
        call.notes().put(NEEDS_RELOAD, "1");
        try {
            call.send(ApiRequest.put("apply the network changes of node " + node, ApiPath.node(node, "network")));
        } catch (PveException.OutcomeUnknown lost) {
            call.cluster().api().awaitOwnTasks(call.context(), node, "srvreload");
            if (!NodeNetwork.read(call, node).changes().isEmpty()) throw lost;
        }
        call.notes().remove(NEEDS_RELOAD);
    }

    private boolean isPlanned(NodeNetwork network) {
        return plannedOn(network.node()).anyMatch(change -> change.isAllThatIsStaged(network));
    }

    private Stream<InterfaceChange> plannedOn(String node) {
        return planned.values().stream().filter(change -> change.node().equals(node));
    }

    private static void refuse(NodeNetwork network, Problems problems) {
        problems.error(
                PropertyPath.of("node"),
                "node %s has staged network changes that are not this program's, such as %s, and Proxmox can only apply all or none"
                        .formatted(network.node(), network.changes().describe()),
                "Apply or revert them under System > Network of that node, and run again");
    }

    private static String lockOf(String node) {
        return "network of node " + node;
    }
}
