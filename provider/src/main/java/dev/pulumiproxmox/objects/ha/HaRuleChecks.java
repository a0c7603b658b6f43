package dev.pulumiproxmox.objects.ha;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.objects.NamedGuests;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.Set;

/** What Proxmox would refuse in one HA rule, whatever its other rules say. */
final class HaRuleChecks {
    private static final PropertyPath AFFINITY = PropertyPath.of(HaRuleApi.AFFINITY);
    private static final PropertyPath STRICT = PropertyPath.of("strict");

    private HaRuleChecks() {}

    static void check(Props<HaRuleArgs> inputs, Problems problems) {
        boolean ofNodes = inputs.has(NodesPart.PATH);
        if (ofNodes == inputs.has(AFFINITY)) {
            problems.error(
                    ofNodes ? AFFINITY : NodesPart.PATH,
                    "a rule has either nodes or an affinity",
                    ofNodes ? "Make two rules" : "Set one of them");
        } else if (!ofNodes && inputs.has(STRICT)) {
            problems.error(STRICT, "only a rule with nodes has this, and an affinity is always strict", "Remove it");
        }
        if (Value.Fields.EMPTY.equals(inputs.at(NodesPart.PATH))) {
            problems.error(NodesPart.PATH, "it names no node", "Give each node a priority, as in {pve1: 2, pve2: 1}");
        }
        if (inputs.at(RuleMembers.PATH) instanceof Value.Items ids
                && !ids.hasUnknown()
                && Set.copyOf(ids.items()).size() < (inputs.has(AFFINITY) ? 2 : 1)) {
            problems.error(
                    RuleMembers.PATH,
                    inputs.has(AFFINITY) ? "an affinity needs two guests or more" : "it names no guest",
                    "Add one, or remove the rule");
        }
    }

    static void preflight(ObjectCall<HaRuleArgs> call, ObjectChange change, boolean hasGroups) {
        Problems problems = call.preflight().problems();
        String upgrade = "Remove it until every node runs Proxmox 9";
        if (hasGroups && call.inputs().has(AFFINITY)) {
            problems.error(AFFINITY, "the cluster has HA groups, which cannot keep guests together or apart", upgrade);
        }
        if (hasGroups && !HaRuleApi.isEnabled(change.to())) {
            problems.error(
                    PropertyPath.of(HaRuleApi.ENABLED), "the cluster has HA groups, which cannot be disabled", upgrade);
        }
        Set<String> nodes = call.cluster().nodes().get(call.context()).keySet();
        NodesPart.in(change.to()).keySet().stream()
                .filter(node -> change.changes(NodesPart.KEY) && !nodes.contains(node))
                .forEach(node -> problems.error(
                        NodesPart.PATH.child(node),
                        "the cluster has no node \"" + node + "\"",
                        Preflight.hint(node, nodes)));
        int guests = Math.max(change.to().words(RuleMembers.KEY).size(), unknownOrDistinct(call));
        if ("negative".equals(change.to().get(HaRuleApi.AFFINITY))
                && HaRuleApi.isEnabled(change.to())
                && guests > nodes.size()) {
            problems.error(
                    RuleMembers.PATH,
                    "%d guests cannot be kept apart on %d nodes".formatted(guests, nodes.size()),
                    "Name fewer guests, or spread them over several rules");
        }
        new NamedGuests(call, RuleMembers.PATH).warnOfMissing();
    }

    /** Each id that is not known yet stands for a guest of its own. */
    private static int unknownOrDistinct(ObjectCall<HaRuleArgs> call) {
        return call.inputs().at(RuleMembers.PATH) instanceof Value.Items ids
                ? (int) (ids.items().stream().filter(Value::hasUnknown).count()
                        + ids.items().stream()
                                .filter(id -> !id.hasUnknown())
                                .distinct()
                                .count())
                : 0;
    }
}
