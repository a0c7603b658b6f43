package dev.pulumiproxmox.objects.firewall;

import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.objects.firewall.RuleList.Reading;
import dev.pulumiproxmox.objects.firewall.RuleSlot.Owner;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Retry;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Carries out a {@link RulePlan}. Each write follows from a fresh read, and a list that is not as expected is planned anew. */
record RuleWriter(RuleList list) {
    private static final int ATTEMPTS = 8;

    /**
     * Makes the declared rules ours.
     *
     * @param marksAnyway whether the baseline must outlive a kill even if no rule is added
     * @param halfWay runs once, when the new rules are in force and the old ones still are
     */
    void write(List<ObjectConfig> declared, boolean marksAnyway, Runnable halfWay) {
        AtomicBoolean isHalfWay = new AtomicBoolean();
        Runnable once = () -> {
            if (!isHalfWay.getAndSet(true)) halfWay.run();
        };
        Retry retry = Retry.upTo(ATTEMPTS, Backoff.RANDOM, call().context());
        Reading now = list.read();
        List<Rule> wanted = toldApart(declared, now);
        while (true) {
            RuleMark mark = markFor(now, wanted);
            boolean needsMark = marksAnyway || !mark.copies().isEmpty();
            if (needsMark && !list.hasMark(now, mark)) {
                attempt(() -> add(mark.toRule()));
                now = list.read();
            }
            if (!needsMark || list.hasMark(now, markFor(now, wanted))) {
                Optional<Reading> unexpected = run(now, wanted, once);
                if (unexpected.isEmpty()) return;
                now = unexpected.get();
            }
            if (retry.isLast()) {
                throw new UserError(
                        "The rules of the " + call().name() + " keep changing. Run again once nobody else edits them.");
            }
            retry.pause("the rules of the " + call().name() + " to stop changing");
        }
    }

    /** Has our marks removed once Pulumi has saved what they say. */
    void finish(String lock) {
        list.settleMarks();
        call().afterSave(late -> late.inTurn(lock, new RuleWriter(new RuleList(late, list.path()))::removeMarks));
    }

    /** Returns whether they are all gone. */
    boolean removeMarks() {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Reading now = list.read();
            List<Integer> marks = list.ownMarks(now.rules());
            if (marks.isEmpty() || (attempt(() -> delete(marks.get(0), now.digest())) && marks.size() == 1))
                return true;
        }
        return false;
    }

    /** Spells a rule otherwise than an equal one of somebody else, so that it is clear which is left if either goes. */
    private static List<Rule> toldApart(List<ObjectConfig> wanted, Reading now) {
        Set<RuleSlot> others = now.slots().stream()
                .filter(slot -> !slot.isOurs())
                .map(slot -> slot.turned(true).ownedBy(Owner.STRANGER))
                .collect(Collectors.toSet());
        return Rule.allOf(wanted).stream()
                .map(rule -> rule.spellings()
                        .filter(spelt -> !others.contains(spelt.slot().turned(true)))
                        .findFirst()
                        .orElseThrow())
                .toList();
    }

    private RuleMark markFor(Reading now, List<Rule> wanted) {
        Set<String> added = new HashSet<>();
        List<RuleSlot> fullest = now.slots();
        for (RulePlan.Write write : now.planFor(wanted)) {
            if (write.kind() == RulePlan.Kind.ADD) {
                added.add(wanted.get(write.argument()).key());
                fullest = write.after();
            }
        }
        ObjectConfig options = call().intent().baseline().with("digest", null).with("comment", null);
        return RuleMark.of(call().resourceHash(), added, fullest, options.values());
    }

    /** Returns the list if it turns out not to be as the plan expects. */
    private Optional<Reading> run(Reading start, List<Rule> wanted, Runnable halfWay) {
        Reading now = start;
        for (RulePlan.Write write : start.planFor(wanted)) {
            if (write.removes()) halfWay.run();
            Reading before = now;
            boolean isDone = attempt(() -> send(write, wanted, before.digest()));
            now = list.readAfter(write.after(), isDone);
            if (!RuleSlot.sameRules(now.slots(), write.after())) {
                if (isDone && write.kind() == RulePlan.Kind.ADD) takeBackIfAltered(before, now, write.argument());
                return Optional.of(now);
            }
        }
        halfWay.run();
        list.notePlaced(now);
        return Optional.empty();
    }

    /** A rule that Proxmox drops, or stores otherwise than it was sent, would never be found, and would be added again and again. */
    private void takeBackIfAltered(Reading before, Reading now, int index) {
        if (RuleSlot.sameRules(now.slots(), before.slots())) {
            throw new UserError(
                    RulesPart.PATH.index(index),
                    "Proxmox accepted this rule, and then dropped it",
                    "Check that its aliases and addresses are all IPv4 or all IPv6");
        }
        boolean isOnlyChange = !now.slots().isEmpty()
                && RuleSlot.sameRules(now.slots().subList(1, now.slots().size()), before.slots());
        if (isOnlyChange && !now.slots().get(0).isOurs()) {
            delete(0, now.digest());
            throw new UserError(
                    RulesPart.PATH.index(index),
                    "Proxmox does not store this rule as it was sent",
                    "Look for an unusual character, such as an accented letter at the end of its comment");
        }
    }

    private void send(RulePlan.Write write, List<Rule> wanted, @Nullable String digest) {
        ApiRequest edit = ApiRequest.put(
                        "change a rule of the " + call().name(), list.path().resolve(write.position()))
                .with("digest", digest);
        switch (write.kind()) {
            case ADD -> add(wanted.get(write.argument()));
            case MOVE -> call().send(edit.with("moveto", write.argument()));
            case ENABLE, DISABLE -> call().send(edit.with("enable", write.kind() == RulePlan.Kind.ENABLE));
            case DELETE -> delete(write.position(), digest);
        }
    }

    private void add(Rule rule) {
        call().send(ApiRequest.post("add a rule to the " + call().name(), list.path())
                .with(rule.config().values())
                .with("enable", false));
    }

    private void delete(int position, @Nullable String digest) {
        call().remove(ApiRequest.delete(
                        "delete a rule of the " + call().name(), list.path().resolve(position))
                .with("digest", digest));
    }

    /** Returns false if only a new read can tell what the list is now. */
    private static boolean attempt(Runnable write) {
        try {
            write.run();
            return true;
        } catch (PveException failure) {
            boolean readAgain =
                    failure instanceof PveException.OutcomeUnknown || failure.says("detected modified configuration");
            if (!readAgain) throw failure;
            return false;
        }
    }

    private ObjectCall<?> call() {
        return list.call();
    }
}
