package dev.pulumiproxmox.objects.firewall;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.objects.firewall.RuleSlot.Owner;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Retry;
import dev.pulumiproxmox.settings.Spellings;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One list of rules in Proxmox. The resource's notes hold the list as it was last seen, and which rules in it are ours. */
record RuleList(ObjectCall<?> call, ApiPath path) {
    private static final String SEEN = "rules";

    /** The keys of our {@link RuleMark}s whose rules are all in {@link #SEEN}. */
    private static final String SETTLED_MARKS = "settledMarks";

    /** The keys of our marks that the list had when it was last read. */
    private static final String MARKS = "marks";

    private static final int ATTEMPTS = 8;

    /** The list at one instant. */
    record Reading(List<Rule> rules, List<RuleSlot> slots, @Nullable String digest) {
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
    List<ObjectConfig> rows() {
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
        List<RulePlan.Write> plan = plan(now, wanted);
        return (plan.isEmpty() ? now.slots() : plan.get(plan.size() - 1).after())
                .stream()
                        .map(slot -> Objects.requireNonNull(byKey.get(slot.key()))
                                .config()
                                .with("enable", slot.enabled() ? "1" : "0"))
                        .toList();
    }

    /**
     * Makes the wanted rules ours. Each write follows from a fresh read, and a list that is not as expected is planned anew.
     *
     * @param marksAnyway whether the baseline must outlive a kill even if no rule is added
     * @param halfWay runs once, when the new rules are in force and the old ones still are
     */
    void write(List<ObjectConfig> declared, boolean marksAnyway, Runnable halfWay) {
        Supplier<Boolean> once = Suppliers.memoize(() -> {
            halfWay.run();
            return true;
        })::get;
        Retry retry = Retry.upTo(ATTEMPTS, Backoff.RANDOM, call.context());
        Reading now = read();
        List<ObjectConfig> wanted = toldApart(declared, now);
        while (true) {
            List<RulePlan.Write> plan = plan(now, wanted);
            RuleMark mark = markFor(now, plan);
            if ((marksAnyway || !mark.copies().isEmpty()) && !hasMark(now, mark)) {
                Reading before = now;
                boolean isSent = attempt(() -> add(mark.toRule()));
                now = read();
                if (isSent || now.rules().size() > before.rules().size()) continue;
            } else {
                Optional<Reading> unexpected = run(plan, now, wanted, once::get);
                if (unexpected.isEmpty()) return;
                now = unexpected.get();
            }
            if (retry.isLast()) {
                throw new UserError(
                        "The rules of the " + call.name()
                                + " keep changing in other ways than they were asked to. Run again once nobody else edits them.");
            }
            retry.pause("the rules of the " + call.name() + " to stop changing");
        }
    }

    /** Spells a rule otherwise than an equal one of somebody else, so that it is clear which is left if either goes. */
    private static List<ObjectConfig> toldApart(List<ObjectConfig> wanted, Reading now) {
        Set<RuleSlot> others = now.slots().stream()
                .filter(slot -> !slot.isOurs())
                .map(slot -> slot.turned(true).ownedBy(Owner.STRANGER))
                .collect(Collectors.toSet());
        return Rule.allOf(wanted).stream()
                .map(rule -> others.contains(rule.slot().turned(true)) ? rule.respelled() : rule)
                .map(Rule::config)
                .toList();
    }

    /** Has our marks removed once Pulumi has saved what they say. */
    void settle(String lock) {
        String marks = call.notes().remove(MARKS);
        call.notes().put(SETTLED_MARKS, Strings.nullToEmpty(marks));
        if (!Strings.isNullOrEmpty(marks)) {
            call.afterSave(late -> late.inTurn(lock, () -> new RuleList(late, path).removeMarks()));
        }
    }

    static boolean hasMarks(ObjectCall<?> call) {
        return !call.notes().getOrDefault(MARKS, "").isEmpty();
    }

    /** Returns whether they are all gone. */
    boolean removeMarks() {
        for (int failures = 0; failures < ATTEMPTS; ) {
            List<ObjectConfig> rows = rows();
            List<Integer> marks = ownMarks(Rule.allOf(rows));
            if (marks.isEmpty()) return true;
            if (!attempt(() -> delete(marks.get(0), rows.get(0).get("digest")))) failures++;
            else if (marks.size() == 1) return true;
        }
        return false;
    }

    /** Returns the list if it turns out not to be as the plan expects. */
    private Optional<Reading> run(
            List<RulePlan.Write> plan, Reading start, List<ObjectConfig> wanted, Runnable halfWay) {
        Reading now = start;
        for (RulePlan.Write write : plan) {
            if (write.removes()) halfWay.run();
            String digest = now.digest();
            if (attempt(() -> send(write, wanted, digest))) call.notes().put(SEEN, RuleSlot.print(write.after()));
            List<ObjectConfig> rows = rows();
            List<Rule> rules = Rule.allOf(rows);
            if (!RuleSlot.sameRules(Lists.transform(rules, Rule::slot), write.after()))
                return Optional.of(remember(withOwners(rows)));
            now = remember(new Reading(rules, write.after(), digestOf(rows)));
        }
        halfWay.run();
        call.notes()
                .put(
                        SEEN,
                        RuleSlot.print(
                                Lists.transform(now.slots(), slot -> slot.isOurs() ? slot.ownedBy(Owner.OURS) : slot)));
        return Optional.empty();
    }

    private void send(RulePlan.Write write, List<ObjectConfig> wanted, @Nullable String digest) {
        ApiRequest edit = ApiRequest.put("change a rule of the " + call.name(), path.resolve(write.position()))
                .with("digest", digest);
        switch (write.kind()) {
            case ADD -> add(Rule.of(wanted.get(write.argument())));
            case MOVE -> call.send(edit.with("moveto", write.argument()));
            case ENABLE, DISABLE -> call.send(edit.with("enable", write.kind() == RulePlan.Kind.ENABLE));
            case DELETE -> delete(write.position(), digest);
        }
    }

    private void add(Rule rule) {
        call.send(ApiRequest.post("add a rule to the " + call.name(), path)
                .with(rule.config().values())
                .with("enable", false));
    }

    private void delete(int position, @Nullable String digest) {
        call.remove(ApiRequest.delete("delete a rule of the " + call.name(), path.resolve(position))
                .with("digest", digest));
    }

    /** Returns false if only a new read can tell what the list is now. */
    private static boolean attempt(Runnable write) {
        try {
            write.run();
            return true;
        } catch (PveException failure) {
            if (failure instanceof PveException.OutcomeUnknown || failure.says("detected modified configuration"))
                return false;
            throw failure;
        }
    }

    private static List<RulePlan.Write> plan(Reading now, List<ObjectConfig> wanted) {
        return RulePlan.of(now.slots(), Lists.transform(Rule.allOf(wanted), Rule::slot));
    }

    private RuleMark markFor(Reading now, List<RulePlan.Write> plan) {
        Set<String> added = new HashSet<>();
        List<RuleSlot> fullest = now.slots();
        for (RulePlan.Write write : plan) {
            if (write.kind() == RulePlan.Kind.ADD) {
                added.add(write.after().get(0).key());
                fullest = write.after();
            }
        }
        return RuleMark.of(
                call.resourceHash(),
                added,
                fullest,
                call.intent()
                        .baseline()
                        .with("digest", null)
                        .with("comment", null)
                        .values());
    }

    private boolean hasMark(Reading now, RuleMark needed) {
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
        Set<String> notOurs = RulesPart.neverDeclared(
                call.intent().baseline(),
                Stream.concat(Stream.of(call.inputs().tree()), call.intent().earlier().stream())
                        .flatMap(inputs -> Stream.ofNullable(inputs.at(RulesPart.PATH))));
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

    private List<Integer> ownMarks(List<Rule> rules) {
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
