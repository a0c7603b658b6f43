package dev.pulumiproxmox.simulator.cluster;

import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The options of {@code datacenter.cfg} that bear on VMs: their ids and tags. */
public final class DatacenterOptions {
    private static final Map<String, Schema> SCHEMAS = Map.of(
            "next-id", Schema.of("lower upper", Field.integer().min(100).max(1_000_000_000)),
            "tag-style",
                    Schema.of("color-map", Field.text())
                            .with("ordering", Field.oneOf("config alphabetical"))
                            .with("shape", Field.oneOf("full circle dense none"))
                            .flags("case-sensitive"),
            "user-tag-access",
                    Schema.of("user-allow", Field.oneOf("none list existing free"))
                            .with("user-allow-list", Field.text()));

    private final Map<String, String> values = new TreeMap<>();

    public void set(String key, String value) {
        if (SCHEMAS.containsKey(key)) {
            SCHEMAS.get(key).check(key, value);
        }
        values.put(key, value);
    }

    public void unset(String key) {
        values.remove(key);
    }

    /** As the API shows them: property strings as objects, and lists of tags as arrays. */
    public Row describe() {
        var row = new Row();
        values.forEach((key, value) -> {
            var options = new Row();
            parsed(key)
                    .forEach((name, text) -> options.with(
                            name,
                            switch (name) {
                                case "case-sensitive" -> text.equals("1");
                                case "user-allow-list" -> Text.list(text);
                                default -> text;
                            }));
            row.with(key, SCHEMAS.containsKey(key) ? options : Text.list(value));
        });
        return row;
    }

    public int lowestId() {
        return Integer.parseInt(parsed("next-id").getOrDefault("lower", "100"));
    }

    /** The first id that {@code /cluster/nextid} does not offer. */
    public int idLimit() {
        return Integer.parseInt(parsed("next-id").getOrDefault("upper", "1000000"));
    }

    /** A list of tags as it is stored. */
    public String normalizeTags(String sent) {
        Map<String, String> style = parsed("tag-style");
        Stream<String> tags = Text.list("1".equals(style.get("case-sensitive")) ? sent : Text.lower(sent)).stream()
                .distinct();
        return ("config".equals(style.get("ordering")) ? tags : tags.sorted()).collect(Collectors.joining(";"));
    }

    /** Whether a caller may add or remove a tag. The supplier gives the tags of the guests that the caller sees. */
    public boolean maySetTag(Caller caller, String tag, Supplier<Set<String>> inUse) {
        if (caller.has("/", "Sys.Modify")) {
            return true;
        }
        if (Text.list(values.get("registered-tags")).contains(tag)) {
            return false;
        }
        return switch (userAllow()) {
            case "free" -> true;
            case "none" -> false;
            case "list" -> allowList().contains(tag);
            default -> allowList().contains(tag) || inUse.get().contains(tag);
        };
    }

    /** The named tags that a caller may set. Where users may set any, it is only a list of suggestions. */
    public List<String> allowedTags(Caller caller, Set<String> inUse) {
        return Stream.of(allowList(), inUse, Text.list(values.get("registered-tags")))
                .flatMap(Collection::stream)
                .filter(tag -> maySetTag(caller, tag, () -> inUse))
                .distinct()
                .sorted()
                .toList();
    }

    private String userAllow() {
        return parsed("user-tag-access").getOrDefault("user-allow", "free");
    }

    private List<String> allowList() {
        return Text.list(parsed("user-tag-access").get("user-allow-list"));
    }

    private Map<String, String> parsed(String key) {
        return SCHEMAS.containsKey(key) ? SCHEMAS.get(key).parse(values.getOrDefault(key, "")) : Map.of();
    }
}
