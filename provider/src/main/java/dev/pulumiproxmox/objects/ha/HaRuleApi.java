package dev.pulumiproxmox.objects.ha;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.objects.EndpointApi;
import dev.pulumiproxmox.objects.NamedGuests;
import dev.pulumiproxmox.objects.NotYet;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.objects.Part;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.SharedRead;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** HA rules, or {@link HaGroups} on a cluster that still has those. */
final class HaRuleApi extends EndpointApi<HaRuleArgs> {
    static final String AFFINITY = "affinity";
    static final String ENABLED = "enabled";

    private static final String RULE = "rule";

    /** On a cluster that had no HA resource, the manager takes a few rounds to start. */
    private static final Duration MANAGER_START = Duration.ofMinutes(2);

    HaRuleApi() {
        super(HaRuleArgs.class);
    }

    @Override
    public List<Part> parts() {
        return List.of(new NodesPart());
    }

    @Override
    public void check(Props<HaRuleArgs> inputs, Problems problems) {
        HaRuleChecks.check(inputs, problems);
    }

    @Override
    public Optional<ObjectConfig> read(ObjectCall<HaRuleArgs> call) {
        return HaGroups.of(call)
                .map(HaGroups::read)
                .orElseGet(() -> own(call, rules(call).fresh(call.context())));
    }

    /** The upgrade to Proxmox 9 turns a group into a rule with a longer name. */
    private static Stream<String> namesOf(String id) {
        return Stream.of(id, "ha-group-" + id);
    }

    private static Optional<ObjectConfig> own(ObjectCall<HaRuleArgs> call, List<ObjectConfig> rules) {
        return namesOf(call.id())
                .flatMap(name -> rules.stream().filter(rule -> name.equals(rule.get(RULE))))
                .findFirst();
    }

    static SharedRead<List<ObjectConfig>> rules(ObjectCall<?> call) {
        return call.cluster()
                .shared(
                        ApiRequest.get("list the HA rules", ApiPath.of("cluster", "ha", "rules")),
                        list -> list.valueStream().map(HaRuleApi::parseRule).toList());
    }

    private static ObjectConfig parseRule(JsonNode reply) {
        ObjectConfig rule = ObjectConfig.of(reply);
        return rule.with(
                        RuleMembers.KEY,
                        HaMember.idsIn(reply.path(RuleMembers.KEY).asText()))
                .with(ENABLED, rule.has("disable") ? "0" : null)
                .with("disable", null)
                .with("order", null)
                .with("errors", null);
    }

    @Override
    public void create(ObjectCall<HaRuleArgs> call, ObjectConfig target) {
        HaGroups.of(call)
                .ifPresentOrElse(
                        groups -> groups.create(target),
                        () -> write(
                                call,
                                ApiRequest.post("create the " + call.name(), collection(call))
                                        .with(RULE, call.id()),
                                new ObjectChange(null, target)));
    }

    @Override
    public void update(ObjectCall<HaRuleArgs> call, ObjectConfig live, ObjectConfig target) {
        if (live.has(RULE)) {
            write(
                    call,
                    ApiRequest.put("update the " + call.name(), pathOf(call, live)),
                    new ObjectChange(live, target));
        } else {
            groups(call).update(live, target);
        }
    }

    @Override
    public void delete(ObjectCall<HaRuleArgs> call, ObjectConfig live) {
        if (live.has(RULE)) {
            call.remove(ApiRequest.delete("delete the " + call.name(), pathOf(call, live)));
        } else {
            groups(call).delete(live);
        }
    }

    private static HaGroups groups(ObjectCall<HaRuleArgs> call) {
        return HaGroups.of(call)
                .orElseThrow(() -> new UserError("Proxmox has just turned its HA groups into rules. Run again."));
    }

    private ApiPath pathOf(ObjectCall<HaRuleArgs> call, ObjectConfig live) {
        return collection(call).resolve(Objects.requireNonNull(live.get(RULE)));
    }

    private void write(ObjectCall<HaRuleArgs> call, ApiRequest request, ObjectChange change) {
        ObjectConfig target = change.to();
        if (change.changes(RuleMembers.KEY)) {
            target = target.with(
                    RuleMembers.KEY,
                    RuleMembers.resolve(call, target).stream()
                            .map(HaMember::sid)
                            .collect(Collectors.joining(",")));
        }
        try {
            call.send(withChanges(request, withDisable(change.from()), withDisable(target))
                    .with("type", target.has(AFFINITY) ? "resource-affinity" : "node-affinity"));
        } catch (PveException.Refused refused) {
            if (refused.says("more resources than available nodes")) {
                // The preflight has counted the nodes, so the manager does not know them yet.
                throw new NotYet(
                        "the HA manager to start",
                        MANAGER_START,
                        new UserError(refused.getMessage()
                                + " The HA manager knows too few nodes; check it with `ha-manager status`."));
            } else if (refused.says("' is invalid")) {
                throw new NotYet(
                        "this run's other HA rules",
                        RuleMembers.OTHER_RULE,
                        new UserError(
                                refused.getMessage()
                                        + " If this run deletes the rule that is in the way, do that in a run of its own first."));
            }
            throw refused;
        }
    }

    /** Proxmox ignores {@code disable=0}, so the key must be deleted. */
    private static ObjectConfig withDisable(ObjectConfig rule) {
        return rule.with("disable", isEnabled(rule) ? null : "1").with(ENABLED, null);
    }

    static boolean isEnabled(ObjectConfig rule) {
        return !"0".equals(rule.get(ENABLED));
    }

    @Override
    public void preflight(ObjectCall<HaRuleArgs> call, ObjectChange change) {
        super.preflight(call, change);
        call.preflight().need("/", "Sys.Audit");
        if (!change.deletes() && call.preflight().obstacles() == 0) {
            boolean hasGroups = HaGroups.of(call).isPresent();
            HaRuleChecks.preflight(call, change, hasGroups);
            if (isNodeRule(change.to()))
                change.added(RuleMembers.KEY).forEach(id -> warnOfOtherRule(call, id, hasGroups));
        }
    }

    /** It is no error, because this run may yet take the guest out of the other rule. */
    private static void warnOfOtherRule(ObjectCall<HaRuleArgs> call, String id, boolean hasGroups) {
        Stream<String> names = hasGroups
                ? Stream.ofNullable(
                                HaMember.all(call.cluster()).get(call.context()).get(id))
                        .map(HaMember::group)
                : rules(call).get(call.context()).stream()
                        .filter(rule ->
                                isNodeRule(rule) && rule.words(RuleMembers.KEY).contains(id))
                        .map(rule -> rule.values().getOrDefault(RULE, ""));
        Set<String> own = Stream.concat(Stream.of(call.name()), call.predecessor().stream())
                .flatMap(rule -> namesOf(rule.id()))
                .collect(Collectors.toSet());
        names.filter(name -> !name.isEmpty() && !own.contains(name)).forEach(name -> call.preflight()
                .problems()
                .warning(
                        RuleMembers.PATH,
                        "guest %s is in the node rule %s, and can be in only one".formatted(id, name),
                        "The run fails unless it takes the guest out of that rule too"));
    }

    private static boolean isNodeRule(ObjectConfig rule) {
        return rule.has(NodesPart.KEY) && isEnabled(rule);
    }

    @Override
    public List<String> users(ObjectCall<HaRuleArgs> call) {
        return new NamedGuests(call, RuleMembers.PATH)
                .strangers(read(call).orElse(ObjectConfig.EMPTY).words(RuleMembers.KEY));
    }

    /** Proxmox cannot change the type of a rule. */
    @Override
    public Set<PropertyPath> replacedBy(Props<HaRuleArgs> inputs, ObjectConfig stored) {
        PropertyPath affinity = PropertyPath.of(AFFINITY);
        return inputs.has(affinity) == stored.has(AFFINITY) ? Set.of() : Set.of(affinity, NodesPart.PATH);
    }

    /** A guest can be in only one node rule. */
    @Override
    public boolean excludesSuccessor() {
        return true;
    }

    @Override
    public List<PropertyPath> guestProperties() {
        return List.of(RuleMembers.PATH);
    }

    @Override
    public List<String> listedGuests(ObjectCall<HaRuleArgs> call, PropertyPath property) {
        return call.cluster().version().get(call.context()).major() < 9
                ? HaGroups.membersIn(call, HaMember.all(call.cluster()).get(call.context()))
                : own(call, rules(call).get(call.context()))
                        .orElse(ObjectConfig.EMPTY)
                        .words(RuleMembers.KEY);
    }
}
