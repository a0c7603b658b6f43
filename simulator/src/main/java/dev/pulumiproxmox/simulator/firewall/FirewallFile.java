package dev.pulumiproxmox.simulator.firewall;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Cidr;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The content of one {@code .fw} file.
 *
 * <p>Proxmox prints the file after each write and parses it for each request. That is what trims comments, sorts the
 * entries of IP sets and puts names in lower case, so the simulator does the same.
 */
public final class FirewallFile {
    private static final Pattern LINE = Pattern.compile("([^#]*?)\\s*(?:#\\s*(.*?)\\s*)?", Pattern.DOTALL);
    private static final Pattern SECTION = Pattern.compile("\\[(\\w+)(?:\\s+(\\S+))?]");

    public final Map<String, String> options = new TreeMap<>();
    /** By name in lower case. */
    public final Map<String, Alias> aliases = new TreeMap<>();

    public final Map<String, Section<Entry>> ipSets = new TreeMap<>();
    public final List<Rule> rules = new ArrayList<>();
    public final Map<String, Section<Rule>> groups = new TreeMap<>();
    private final @Nullable FirewallFile cluster;

    public record Alias(String name, String cidr, String comment) {
        public int ipVersion() {
            return cidr.contains(":") ? 6 : 4;
        }
    }

    /** An address, a network or an alias in an IP set. */
    public record Entry(String cidr, boolean noMatch, String comment) {}

    /** An IP set or a security group. */
    public record Section<T>(String comment, List<T> items) {}

    /** Parses a file. {@code cluster} is the cluster's file, unless this is it. */
    FirewallFile(String text, @Nullable FirewallFile cluster) {
        this.cluster = cluster;
        BiConsumer<String, @Nullable String> reader = (line, comment) -> {};
        for (String raw : Text.split(text, '\n')) {
            Matcher line = LINE.matcher(raw.strip());
            if (line.matches() && !line.group(1).isEmpty()) {
                Matcher section = SECTION.matcher(line.group(1));
                if (section.matches()) {
                    reader = open(
                            Text.lower(section.group(1)),
                            Text.lower(orEmpty(section.group(2))),
                            orEmpty(line.group(2)));
                } else {
                    reader.accept(line.group(1), line.group(2));
                }
            }
        }
    }

    /** The alias of a name such as {@code office}, {@code dc/office} or {@code guest/office}. */
    public Optional<Alias> findAlias(String reference) {
        String name = Text.lower(reference.substring(reference.indexOf('/') + 1));
        return Optional.ofNullable(reference.startsWith(cluster == null ? "guest/" : "dc/") ? null : aliases.get(name))
                .or(() -> Optional.ofNullable(cluster).flatMap(file -> file.findAlias(reference)));
    }

    /** Checks an entry for an IP set, and returns it as it is stored. */
    public String resolveEntry(String cidr) {
        Matcher alias = RuleFormats.ALIAS.matcher(cidr);
        if (alias.matches()) {
            ApiError.failIf(findAlias(cidr).isEmpty(), "no such alias '" + alias.group(2) + "'");
            return cidr;
        }
        return RuleFormats.withoutHostPrefix(
                cidr.contains("/") ? RuleFormats.checkCidr(cidr).printNetwork() : cidr);
    }

    boolean seesIpSet(String name) {
        return ipSets.containsKey(name) || (cluster != null && cluster.seesIpSet(name));
    }

    String print() {
        var lines = new ArrayList<>(List.of("[OPTIONS]"));
        options.forEach((key, value) -> lines.add(key + ": " + value));
        lines.add("[ALIASES]");
        aliases.values().forEach(alias -> lines.add(alias.name() + " " + alias.cidr() + printComment(alias.comment())));
        ipSets.forEach((name, set) -> {
            lines.add("[IPSET " + name + "]" + printComment(set.comment()));
            set.items().stream()
                    .sorted(Comparator.comparing(Entry::cidr))
                    .forEach(entry ->
                            lines.add((entry.noMatch() ? "!" : "") + entry.cidr() + printComment(entry.comment())));
        });
        lines.add("[RULES]");
        rules.forEach(rule -> lines.add(rule.print()));
        groups.forEach((name, group) -> {
            lines.add("[group " + name + "]" + printComment(group.comment()));
            group.items().forEach(rule -> lines.add(rule.print()));
        });
        return String.join("\n", lines);
    }

    /** Perl takes a comment of {@code 0} for none. */
    static String printComment(String comment) {
        return comment.isBlank() || comment.equals("0") ? "" : " # " + comment;
    }

    /** Starts a section, and returns what reads its lines. A line that makes no sense is skipped. */
    private BiConsumer<String, @Nullable String> open(String kind, String name, String heading) {
        return switch (kind) {
            case "options" -> (line, comment) -> readPair(line, ": ", options::put);
            case "aliases" ->
                (line, comment) -> readPair(line, " ", (alias, cidr) -> Cidr.parse(cidr)
                        .ifPresent(valid -> aliases.put(
                                Text.lower(alias),
                                new Alias(alias, RuleFormats.withoutHostPrefix(cidr), orEmpty(comment)))));
            case "ipset" -> {
                List<Entry> entries = start(ipSets, name, heading);
                yield (line, comment) ->
                        entries.add(new Entry(line.replaceFirst("^!", ""), line.startsWith("!"), orEmpty(comment)));
            }
            default -> {
                List<Rule> list = kind.equals("group") ? start(groups, name, heading) : rules;
                yield (line, comment) -> Rule.parse(line, comment).ifPresent(list::add);
            }
        };
    }

    /** A second section of a name replaces the first, but keeps its comment if it has none. */
    private static <T> List<T> start(Map<String, Section<T>> sections, String name, String comment) {
        Section<T> earlier = sections.get(name);
        var section =
                new Section<T>(comment.isEmpty() && earlier != null ? earlier.comment() : comment, new ArrayList<>());
        sections.put(name, section);
        return section.items();
    }

    private static void readPair(String line, String separator, BiConsumer<String, String> reader) {
        int at = line.indexOf(separator);
        if (at > 0) {
            reader.accept(line.substring(0, at), line.substring(at + separator.length()));
        }
    }

    private static String orEmpty(@Nullable String text) {
        return text == null ? "" : text;
    }
}
