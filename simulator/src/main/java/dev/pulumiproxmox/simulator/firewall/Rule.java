package dev.pulumiproxmox.simulator.firewall;

import dev.pulumiproxmox.simulator.core.Text;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One rule, as its keys in the API and as a line of a firewall's file. */
public final class Rule {
    private static final Pattern LINE = Pattern.compile(
            "(\\|?)(?i:(in|out|forward|group))\\s+(?:(\\S+)\\((\\w+)\\)|(\\S+))((?:\\s+-\\S+ \\S+)*)\\s*");
    private static final Pattern OPTION = Pattern.compile("-(\\S+) (\\S+)");
    private static final List<String> OPTIONS = Text.list("iface source dest proto dport sport log icmp-type");
    private static final Map<String, String> FLAGS = Map.of("iface", "i", "proto", "p");

    public final Map<String, String> values = new TreeMap<>();

    /** The value of a key, or an empty text. */
    public String get(String key) {
        return values.getOrDefault(key, "");
    }

    /** Takes the rule's keys from a request. An empty value or a dash clears its key. */
    public void merge(Map<String, String> params) {
        Stream.concat(OPTIONS.stream(), Stream.of("type", "action", "macro", "enable", "comment"))
                .filter(params::containsKey)
                .forEach(key -> values.put(key, params.get(key)));
        values.values().removeIf(value -> value.matches("-?"));
    }

    /** Reads a line without its comment. */
    static Optional<Rule> parse(String line, @Nullable String comment) {
        Matcher parts = LINE.matcher(line);
        if (!parts.matches()) {
            return Optional.empty();
        }
        var rule = new Rule();
        rule.values.put("enable", parts.group(1).isEmpty() ? "1" : "0");
        rule.values.put("type", Text.lower(parts.group(2)));
        rule.values.put("action", parts.group(parts.group(3) == null ? 5 : 4));
        Optional.ofNullable(parts.group(3)).ifPresent(macro -> rule.values.put("macro", macro));
        Optional.ofNullable(comment).ifPresent(text -> rule.values.put("comment", text));
        OPTION.matcher(parts.group(6)).results().forEach(option -> OPTIONS.stream()
                .filter(key -> FLAGS.getOrDefault(key, key).equals(option.group(1)))
                .forEach(key -> rule.values.put(key, option.group(2))));
        return Optional.of(rule);
    }

    String print() {
        var line = new StringBuilder(get("enable").equals("0") ? "|" : "");
        line.append(get("type").toUpperCase(Locale.ROOT)).append(' ');
        line.append(get("macro").isEmpty() ? get("action") : get("macro") + "(" + get("action") + ")");
        OPTIONS.stream()
                .filter(key -> !get(key).matches("0?")
                        && (key.equals("iface") || !get("type").equals("group")))
                .forEach(key -> line.append(" -" + FLAGS.getOrDefault(key, key) + " " + get(key)));
        return line + FirewallFile.printComment(get("comment"));
    }
}
