package dev.pulumiproxmox.objects.firewall;

import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.objects.firewall.RuleSlot.Owner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a run is about to add to a list. It is the comment of a disabled rule, which stays until Pulumi has saved the
 * result. After a kill or a lost reply it tells our new rules from equal ones that were there first.
 *
 * @param resource stands for the resource in its stack
 * @param copies by the key of each rule that is added
 * @param baseline the firewall's options when the resource was created
 */
record RuleMark(String resource, Map<String, Copies> copies, Map<String, String> baseline) {
    private static final Pattern TEXT =
            Pattern.compile("Pulumi is still changing this list \\((\\w+) \\w+\\) \\[(.*)] \\[(.*)]");
    private static final Pattern COPIES = Pattern.compile("(\\w+):(\\d{1,9}):(\\d{1,9})");
    private static final Pattern OPTION = Pattern.compile("(\\w+):(\\S+)");

    /** How many equal rules others have, and how many we have at most. */
    record Copies(int others, int ours) {}

    /** The mark for the rules of these keys, in a list as it is once they are all added. */
    static RuleMark of(String resource, Set<String> keys, List<RuleSlot> slots, Map<String, String> baseline) {
        Map<String, Copies> copies = new TreeMap<>();
        keys.forEach(key -> copies.put(key, new Copies(count(slots, key, false), count(slots, key, true))));
        return new RuleMark(resource, copies, baseline);
    }

    static Optional<RuleMark> in(Rule rule) {
        Matcher text = TEXT.matcher(rule.get("comment"));
        if (!text.matches()) return Optional.empty();
        Map<String, Copies> copies = new TreeMap<>();
        COPIES.matcher(text.group(2))
                .results()
                .forEach(found -> copies.put(
                        found.group(1),
                        new Copies(Integer.parseInt(found.group(2)), Integer.parseInt(found.group(3)))));
        Map<String, String> baseline = new TreeMap<>();
        OPTION.matcher(text.group(3)).results().forEach(found -> baseline.put(found.group(1), found.group(2)));
        return Optional.of(new RuleMark(text.group(1), copies, baseline));
    }

    /** A rule that differs from that of every other mark. It would match no real packet even if it were enabled. */
    Rule toRule() {
        String text = "Pulumi is still changing this list (%s %x) [%s] [%s]"
                .formatted(
                        resource,
                        ThreadLocalRandom.current().nextInt(),
                        copies.entrySet().stream()
                                .map(each ->
                                        each.getKey() + ":" + each.getValue().others() + ":"
                                                + each.getValue().ours())
                                .collect(Collectors.joining(" ")),
                        baseline.entrySet().stream()
                                .map(each -> each.getKey() + ":" + each.getValue())
                                .collect(Collectors.joining(" ")));
        return Rule.of(ObjectConfig.of(Map.of(
                "type", "in", "action", "DROP", "source", "0.0.0.0", "dest", "0.0.0.0", "enable", "0", "comment",
                text)));
    }

    /**
     * The list with the rules that the marked run added as ours.
     *
     * @param position that of the mark. A rule above it has not been moved to its place yet
     */
    List<RuleSlot> claim(List<RuleSlot> slots, int position) {
        List<RuleSlot> result = new ArrayList<>(slots);
        Predicate<Integer> isUnplaced = at -> at < position && !slots.get(at).enabled();
        copies.forEach((key, planned) -> IntStream.range(0, slots.size())
                .boxed()
                .filter(at -> slots.get(at).key().equals(key) && !slots.get(at).isOurs())
                .sorted(Comparator.comparing(isUnplaced::test)
                        .thenComparing(at -> slots.get(at).owner() == Owner.STRANGER)
                        .thenComparing(Comparator.naturalOrder())
                        .reversed())
                .limit(Math.max(
                        0,
                        Math.min(
                                count(slots, key, false) - planned.others(), planned.ours() - count(slots, key, true))))
                .forEach(at ->
                        result.set(at, slots.get(at).ownedBy(isUnplaced.test(at) ? Owner.UNPLACED : Owner.OURS))));
        return result;
    }

    private static int count(List<RuleSlot> slots, String key, boolean ours) {
        return (int) slots.stream()
                .filter(slot -> slot.key().equals(key) && slot.isOurs() == ours)
                .count();
    }
}
