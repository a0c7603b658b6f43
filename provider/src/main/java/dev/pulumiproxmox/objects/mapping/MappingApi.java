package dev.pulumiproxmox.objects.mapping;

import com.google.common.collect.Sets;
import dev.pulumiproxmox.config.PlannedMappings;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.objects.EndpointApi;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.Holders;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.MappingType;
import dev.pulumiproxmox.pve.PveException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Proxmox checks neither the nodes of a mapping, nor its devices, nor whether a guest still uses it. */
class MappingApi<A extends Record> extends EndpointApi<A> {
    static final String MAP = "map";

    private final MappingType mappingType;
    private final PropertyPath entries;

    MappingApi(Class<A> type, MappingType mappingType, String entriesProperty) {
        super(type);
        this.mappingType = mappingType;
        entries = PropertyPath.of(entriesProperty);
    }

    @Override
    public void check(Props<A> inputs, Problems problems) {
        if (inputs.at(entries) instanceof Value.Items list && list.children().isEmpty()) {
            problems.error(entries, "Proxmox keeps no mapping without an entry", "Add one, or remove the resource");
        }
    }

    @Override
    public void preflight(ObjectCall<A> call, ObjectChange change) {
        super.preflight(call, change);
        if (change.creates() || change.deletes()) call.preflight().need(mappingType.aclPath(), "Mapping.Modify");
        if (change.deletes()) return;
        Set<String> before = nodesOf(change.from().entries(MAP));
        Set<String> after = nodesOf(change.to().entries(MAP));
        Value declared = call.inputs().at(entries);
        PlannedMappings.of(call.preflight().memory())
                .plan(call.name(), declared != null && declared.hasUnknown() ? Set.of() : after);
        Set<String> known = call.cluster().nodes().get(call.context()).keySet();
        for (String node : Sets.difference(after, Sets.union(before, known))) {
            call.preflight()
                    .problems()
                    .error(entries, "the cluster has no node \"" + node + "\"", Preflight.hint(node, known));
        }
        // Only a warning, because the same run may go on to move the guest or take its device away.
        for (String node : Sets.difference(before, after)) {
            List<Holders.Hold> holds = holds(call, guest -> guest.node().equals(node), false);
            if (!holds.isEmpty()) {
                call.engine()
                        .warn(
                                "The %s loses node %s, where it is used by %s. A guest that keeps the device cannot start there."
                                        .formatted(call.name(), node, Gate.describe(holds)));
            }
        }
    }

    @Override
    public void create(ObjectCall<A> call, ObjectConfig target) {
        super.create(call, target);
        warnOfMisfits(call, target.entries(MAP));
    }

    @Override
    public void update(ObjectCall<A> call, ObjectConfig live, ObjectConfig target) {
        super.update(call, live, target);
        warnOfMisfits(
                call,
                target.entries(MAP).stream()
                        .filter(entry -> !live.entries(MAP).contains(entry))
                        .toList());
    }

    @Override
    public List<String> users(ObjectCall<A> call) {
        return holds(call, guest -> true, true).stream()
                .map(Holders.Hold::describe)
                .toList();
    }

    static String nodeOf(ObjectConfig entry) {
        return entry.values().getOrDefault("node", "");
    }

    private static boolean isOnline(ObjectCall<?> call, String node) {
        Listed.Node listed = call.cluster().nodes().get(call.context()).get(node);
        return listed != null && listed.online();
    }

    /** A node compares a mapping with its hardware only once the mapping is stored. */
    private void warnOfMisfits(ObjectCall<A> call, List<ObjectConfig> written) {
        for (String node : nodesOf(written)) {
            if (!isOnline(call, node)) continue;
            try {
                call.get(mappingType.list().with("check-node", node))
                        .valueStream()
                        .filter(mapping -> mapping.path("id").asText().equals(call.id()))
                        .flatMap(mapping -> mapping.findValuesAsText("message").stream())
                        .forEach(message -> call.engine()
                                .warn("No VM can start with the %s on node %s. %s."
                                        .formatted(call.name(), node, message.strip())));
            } catch (PveException.Unreachable | PveException.Refused failure) {
                call.engine().warn("Node %s did not check the %s: %s".formatted(node, call.name(), failure.reason()));
            }
        }
    }

    private List<Holders.Hold> holds(ObjectCall<A> call, Predicate<Listed.Vm> guests, boolean snapshots) {
        String held = mappingType.heldAs(call.id());
        return call.cluster().holders().find(call.context(), guests, snapshots, hold -> hold.volume()
                .equals(held));
    }

    private static Set<String> nodesOf(List<ObjectConfig> list) {
        return list.stream().map(MappingApi::nodeOf).collect(Collectors.toCollection(TreeSet::new));
    }
}
