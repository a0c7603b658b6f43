package dev.pulumiproxmox.objects.firewall;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.pve.Checksum;
import dev.pulumiproxmox.settings.Spellings;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One rule, with the keys of the API.
 *
 * @param key a hash of all that the rule means, except whether it is enabled
 */
record Rule(ObjectConfig config, String key) {
    private static final List<String> CONTENT =
            Spellings.words("type action macro iface source dest proto dport sport icmp-type log comment");

    /** Ends the comment of a rule that has no other way to differ from an equal one. It is no part of the rule's meaning. */
    private static final String COPY = "(Pulumi's copy)";

    private static final Pattern NUMBERED_COPY = Pattern.compile("\\(Pulumi's copy (\\d{1,9})\\)$");

    static Rule of(ObjectConfig row) {
        Map<String, String> values = new TreeMap<>(row.values());
        values.keySet().removeIf(name -> !CONTENT.contains(name) && !name.equals("enable"));
        String content = CONTENT.stream()
                .map(name -> canonical(name, values.getOrDefault(name, "")))
                .collect(Collectors.joining("\n"));
        return new Rule(
                ObjectConfig.of(values),
                Checksum.sha256(content.getBytes(UTF_8)).hex().substring(0, 12));
    }

    static List<Rule> allOf(List<ObjectConfig> rows) {
        return rows.stream().map(Rule::of).toList();
    }

    /** The value of a key, or an empty text. */
    String get(String name) {
        return config.values().getOrDefault(name, "");
    }

    boolean isEnabled() {
        return !get("enable").equals("0");
    }

    /** Whether it stands for the rules of a security group, whose name is its action. */
    boolean isGroup() {
        return get("type").equals("group");
    }

    RuleSlot slot() {
        Matcher numbered = NUMBERED_COPY.matcher(get("comment"));
        return new RuleSlot(
                key,
                isEnabled(),
                RuleSlot.Owner.STRANGER,
                get("log").equals("nolog") || get("comment").endsWith(COPY),
                numbered.find() ? Integer.parseInt(numbered.group(1)) : 0);
    }

    /** Equal for two rules that do the same. */
    String meaning() {
        return key + ":" + isEnabled();
    }

    /** The same rule in ever more spellings, starting with this one. */
    Stream<Rule> spellings() {
        return Stream.concat(
                Stream.of(this, respelled()),
                Stream.iterate(2, copy -> copy + 1)
                        .map(copy -> of(
                                config.with("comment", (get("comment") + " (Pulumi's copy " + copy + ")").strip()))));
    }

    /** With or without the default log level, or else with {@link #COPY}. */
    private Rule respelled() {
        return isGroup() || !get("log").matches("|nolog")
                ? of(config.with("comment", (get("comment") + " " + COPY).strip()))
                : of(config.with("log", get("log").isEmpty() ? "nolog" : null));
    }

    /** The comment as a program declares it. */
    String comment() {
        return canonical("comment", get("comment"));
    }

    private static String canonical(String name, String text) {
        return switch (name) {
            case "iface" -> text;
            case "comment" ->
                NUMBERED_COPY.matcher(text).replaceFirst("").replace(COPY, "").strip();
            case "log" -> text.equals("nolog") ? "" : text;
            case "source", "dest" ->
                Spellings.sorted(Lists.transform(Spellings.words(text), FirewallAddresses::canonical));
            default -> Spellings.sorted(Spellings.words(Spellings.lowerCase(text)));
        };
    }
}
