package dev.pulumiproxmox.objects.firewall;

import com.google.common.collect.Lists;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.objects.firewall.RuleSlot.Owner;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.settings.Spellings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one list of rules. The resource's notes hold the list as it was last seen, and which rules in it are ours. */
record RuleList(ObjectCall<?> call, ApiPath path) {
    private static final String SEEN = "rules";

    /** The keys of our {@link RuleMark}s whose rules are all in {@link #SEEN}. */
    private static final String SETTLED_MARKS = "settledMarks";

    /** The keys of our marks that the list had when it was last read. */
    private static final String MARKS = "marks";

    /** The list at one instant. */
    record Reading(List<Rule> rules, List<RuleSlot> slots, @Nullable String digest) {
        List<RulePlan.Write> planFor(List<Rule> wanted) {
            return RulePlan.of(slots, Lists.transform(wanted, Rule::slot));
        }

        List<ObjectConfig> ours() {
            return IntStream.range(0, rules.size())
                    .filter(at -> slots.get(at).isOurs())
                    .mapToObj(at -> rules.get(at)
                            .config()
                            .with(RulesPart.UNPLACED, slots.get(at).owner() == Owner.UNPLACED ? "1" : null))
                    .toList();
        }
    }

    /** The rows that Proxmox has now. It fails if the list is that of a security group which is gone. */
    private List<ObjectConfig> rows() {
        return FirewallReads.rows(call.get(ApiRequest.get("read the rules of the " + call.name(), path)));
    }

    Reading read() {
        return remember(withOwners(rows()));
    }

    /** Takes every rule for ours, until the program shows which of them it declares. */
    Reading readToImport() {
        List<Rule> rules = Rule.allOf(rows());
        return remember(new Reading(
                rules,
                rules.stream()
                        .map(rule -> rule.slot().ownedBy(RuleMark.in(rule).isPresent() ? Owner.STRANGER : Owner.OURS))
                        .toList(),
                null));
    }

    /** The options that a killed create found, before it changed any. */
    Optional<Map<String, String>> markedBaseline() {
        List<Rule> rules = Rule.allOf(rows());
        return openMarks(rules).stream()
                .findFirst()
                .flatMap(at -> RuleMark.in(rules.get(at)))
                .map(RuleMark::baseline);
    }

    /** What these rows would become. It sends no request. */
    List<ObjectConfig> after(List<ObjectConfig> rows, List<ObjectConfig> wanted) {
        Reading now = withOwners(rows);
        Map<String, Rule> byKey = new HashMap<>();
        Stream.concat(now.rules().stream(), Rule.allOf(wanted).stream()).forEach(rule -> byKey.put(rule.key(), rule));
        List<RulePlan.Write> plan = now.planFor(Rule.allOf(wanted));
        return (plan.isEmpty() ? now.slots() : plan.get(plan.size() - 1).after())
                .stream()
                        .map(slot -> Objects.requireNonNull(byKey.get(slot.key()))
                                .config()
                                .with("enable", slot.enabled() ? "1" : "0"))
                        .toList();
    }

    /**
     * Reads after a write.
     *
     * @param expected the list if the write took effect and nobody else wrote
     * @param isDone whether it is certain that the write took effect
     */
    Reading readAfter(List<RuleSlot> expected, boolean isDone) {
        if (isDone) call.notes().put(SEEN, RuleSlot.print(expected));
        List<ObjectConfig> rows = rows();
        List<Rule> rules = Rule.allOf(rows);
        return remember(
                RuleSlot.sameRules(Lists.transform(rules, Rule::slot), expected)
                        ? new Reading(rules, expected, digestOf(rows))
                        : withOwners(rows));
    }

    /** Every rule of ours is in its place, even one that did not have to be moved there. */
    void notePlaced(Reading now) {
        List<RuleSlot> placed = Lists.transform(now.slots(), slot -> slot.isOurs() ? slot.ownedBy(Owner.OURS) : slot);
        call.notes().put(SEEN, RuleSlot.print(placed));
    }

    /** Whether the list had a mark of ours when this call last read it. */
    static boolean hasMarks(ObjectCall<?> call) {
        return !call.notes().getOrDefault(MARKS, "").isEmpty();
    }

    /** The notes now say all that our marks say. */
    void settleMarks() {
        call.notes().put(SETTLED_MARKS, call.notes().getOrDefault(MARKS, ""));
    }

    /** Whether one of our open marks announces these rules. */
    boolean hasMark(Reading now, RuleMark needed) {
        return openMarks(now.rules()).stream()
                .flatMap(at -> RuleMark.in(now.rules().get(at)).stream())
                .anyMatch(mark ->
                        mark.copies().entrySet().containsAll(needed.copies().entrySet()));
    }

    private Reading withOwners(List<ObjectConfig> rows) {
        List<Rule> rules = Rule.allOf(rows);
        List<RuleSlot> slots = RuleOwners.find(
                RuleSlot.parse(call.notes().getOrDefault(SEEN, "")),
                rules.stream().map(Rule::slot).toList(),
                call.otherDeclarations(call.name()).stream()
                        .map(inputs -> RulesPart.rulesOf(inputs.at(RulesPart.PATH)).stream()
                                .map(Rule::key)
                                .toList())
                        .toList());
        List<Integer> marks = openMarks(rules);
        for (int at : marks) {
            slots = RuleMark.in(rules.get(at)).orElseThrow().claim(slots, marks.get(marks.size() - 1));
        }
        Set<String> notOurs = RulesPart.leftAsImported(
                call.intent().baseline(),
                call.inputs().at(RulesPart.PATH),
                call.intent().earlier().stream()
                        .flatMap(inputs -> Stream.ofNullable(inputs.at(RulesPart.PATH)))
                        .toList());
        return new Reading(
                rules,
                slots.stream()
                        .map(slot -> notOurs.contains(slot.key()) ? slot.ownedBy(Owner.STRANGER) : slot)
                        .toList(),
                digestOf(rows));
    }

    private Reading remember(Reading reading) {
        call.notes().put(SEEN, RuleSlot.print(reading.slots()));
        call.notes()
                .put(
                        MARKS,
                        ownMarks(reading.rules()).stream()
                                .map(at -> reading.rules().get(at).key())
                                .collect(Collectors.joining(" ")));
        return reading;
    }

    /** The positions of our marks that tell of writes which state may lack. */
    private List<Integer> openMarks(List<Rule> rules) {
        List<String> settled = Spellings.words(call.notes().get(SETTLED_MARKS));
        return ownMarks(rules).stream()
                .filter(at -> !settled.contains(rules.get(at).key()))
                .toList();
    }

    List<Integer> ownMarks(List<Rule> rules) {
        return IntStream.range(0, rules.size())
                .filter(at -> RuleMark.in(rules.get(at))
                        .filter(mark -> mark.resource().equals(call.resourceHash()))
                        .isPresent())
                .boxed()
                .toList();
    }

    private static @Nullable String digestOf(List<ObjectConfig> rows) {
        return rows.isEmpty() ? null : rows.get(0).get("digest");
    }
}
