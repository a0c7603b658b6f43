package dev.pulumiproxmox.objects.firewall;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.pulumiproxmox.objects.Intent;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.objects.Part;
import dev.pulumiproxmox.objects.Parts;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The property {@code rules}. In a configuration, {@link #KEY} holds our rules alone, in their live order. */
final class RulesPart implements Part {
    static final String KEY = "rules";
    static final PropertyPath PATH = PropertyPath.of("rules");

    /** A key that is set on a rule of ours which has not been moved to its place. */
    static final String UNPLACED = "unplaced";

    private static final Supplier<Parts> FIELDS = Suppliers.memoize(() -> Parts.of(FirewallRule.class, List.of()))::get;

    /** The rule that one item of the property declares. */
    static Rule ruleOf(Value item) {
        ObjectConfig config =
                FIELDS.get().apply(ObjectConfig.EMPTY, new Intent(item, List.of(), ObjectConfig.EMPTY, List.of()));
        return Rule.of(
                config.has("group")
                        ? config.with("type", "group").with("action", config.get("group"))
                        : config.with("type", config.values().getOrDefault("type", "in")));
    }

    static List<Rule> rulesOf(@Nullable Value list) {
        return list == null
                ? List.of()
                : list.children().values().stream().map(RulesPart::ruleOf).toList();
    }

    /** The keys of the rules that came with an import, and that the program neither declares nor has just edited. */
    static Set<String> leftAsImported(ObjectConfig baseline, @Nullable Value declared, List<Value> earlier) {
        Set<String> keys = new HashSet<>(Lists.transform(Rule.allOf(baseline.entries(KEY)), Rule::key));
        if (keys.isEmpty()) return keys;
        List<String> wanted = keysOf(declared);
        wanted.forEach(keys::remove);
        for (Value list : earlier) {
            List<String> old = keysOf(list);
            keys.removeAll(Maps.filterKeys(byPlace(old, wanted), byPlace(wanted, old)::containsKey)
                    .values());
        }
        return keys;
    }

    /** The rules that only the first list has, by their distance from the last rule above that both have. */
    private static Map<String, String> byPlace(List<String> list, List<String> other) {
        Map<String, String> places = new HashMap<>();
        String shared = "";
        int distance = 0;
        for (String key : list) {
            if (other.contains(key)) {
                shared = key;
                distance = 0;
            } else {
                places.put(shared + "+" + distance++, key);
            }
        }
        return places;
    }

    private static List<String> keysOf(@Nullable Value list) {
        return rulesOf(list).stream().map(Rule::key).toList();
    }

    @Override
    public PropertyPath path() {
        return PATH;
    }

    /** A rule of an import stays when it leaves the program, unless a new one takes its place, as in an edit. */
    @Override
    public ObjectConfig apply(ObjectConfig live, Declaration declaration) {
        Value declared = declaration.declared();
        Set<String> staying = leftAsImported(declaration.baseline(), declared, declaration.earlier());
        Map<Boolean, List<Rule>> byStaying = Rule.allOf(live.entries(KEY)).stream()
                .collect(Collectors.partitioningBy(rule -> staying.contains(rule.key())));
        List<Rule> wanted = rulesOf(declared);
        boolean isMet = Lists.transform(byStaying.getOrDefault(false, List.of()), Rule::meaning)
                        .equals(Lists.transform(wanted, Rule::meaning))
                && live.entries(KEY).stream().noneMatch(rule -> rule.has(UNPLACED));
        return isMet
                ? live
                : live.withEntries(
                        KEY,
                        Lists.transform(
                                declared == null ? byStaying.getOrDefault(true, List.of()) : wanted, Rule::config));
    }

    @Override
    public boolean keepsImported(ObjectConfig live, Declaration declaration) {
        Set<String> left = leftAsImported(declaration.baseline(), declaration.declared(), declaration.earlier());
        return !left.isEmpty()
                && declaration.earlier().stream()
                        .flatMap(list -> keysOf(list).stream())
                        .anyMatch(left::contains);
    }

    @Override
    public Value read(ObjectConfig live) {
        return items(live, rule -> FIELDS.get().read(fields(rule)));
    }

    @Override
    public @Nullable Value imported(ObjectConfig live) {
        return live.entries(KEY).isEmpty() ? null : items(live, RulesPart::shortest);
    }

    @Override
    public Value drifted(Value declared, ObjectConfig live) {
        List<Value> unused = new ArrayList<>(declared.children().values());
        return items(live, rule -> {
            int at = Lists.transform(unused, item -> ruleOf(item).meaning()).indexOf(rule.meaning());
            return at < 0 ? shortest(rule) : (Value.Fields) unused.remove(at);
        });
    }

    private static Value items(ObjectConfig live, Function<Rule, Value.Fields> item) {
        PropertyPath direction = PropertyPath.of("direction");
        return new Value.Items(Rule.allOf(live.entries(KEY)).stream()
                .<Value>map(rule -> rule.isGroup() ? item.apply(rule).with(direction, null) : item.apply(rule))
                .toList());
    }

    private static Value.Fields shortest(Rule rule) {
        Value.Fields direction =
                Value.Fields.EMPTY.with(PropertyPath.of("direction"), new Value.Text(rule.get("type")));
        Map<String, Value> all = new LinkedHashMap<>(direction.fields());
        all.putAll(FIELDS.get().imported(fields(rule)).fields());
        return new Value.Fields(all);
    }

    private static ObjectConfig fields(Rule rule) {
        ObjectConfig config = rule.config().with("comment", rule.comment());
        return rule.isGroup() ? config.with("group", rule.get("action")).with("action", null) : config;
    }
}
