package dev.pulumiproxmox.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.pve.PropertyString;
import dev.pulumiproxmox.settings.Configuration;
import dev.pulumiproxmox.settings.Spellings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One object as Proxmox spells it. A key with an empty text, like a list with no entry, is the same as none.
 *
 * @param entries lists of smaller objects, such as the devices of a mapping
 */
public record ObjectConfig(Map<String, String> values, Map<String, List<ObjectConfig>> entries)
        implements Configuration {
    public static final ObjectConfig EMPTY = of(Map.of());

    public ObjectConfig {
        values = new LinkedHashMap<>(values);
        values.values().removeIf(String::isEmpty);
        entries = new LinkedHashMap<>(entries);
        entries.values().removeIf(List::isEmpty);
    }

    public static ObjectConfig of(Map<String, String> values) {
        return new ObjectConfig(values, Map.of());
    }

    /** An object of the API. An array in it becomes one item on each line, and an object a property string. */
    public static ObjectConfig of(JsonNode object) {
        Map<String, String> values = new TreeMap<>();
        object.forEachEntry((key, value) -> values.put(key, text(value)));
        return of(values);
    }

    private static String text(JsonNode value) {
        if (value.isArray()) return value.valueStream().map(ObjectConfig::text).collect(Collectors.joining("\n"));
        if (value.isObject()) return new PropertyString(null, of(value).values()).toString();
        if (value.isBoolean()) return value.asBoolean() ? "1" : "0";
        return value.asText("");
    }

    @Override
    public Map<String, String> options(String key) {
        return new LinkedHashMap<>(
                PropertyString.parse(values.getOrDefault(key, ""), null).options());
    }

    /** The items of a list that is held as one text. */
    public List<String> words(String key) {
        return Spellings.words(get(key));
    }

    public List<ObjectConfig> entries(String key) {
        return entries.getOrDefault(key, List.of());
    }

    /** A copy with the key set, or removed by null. */
    public ObjectConfig with(String key, @Nullable String text) {
        Map<String, String> changed = new LinkedHashMap<>(values);
        changed.put(key, Objects.requireNonNullElse(text, ""));
        return new ObjectConfig(changed, entries);
    }

    public ObjectConfig withEntries(String key, List<ObjectConfig> list) {
        Map<String, List<ObjectConfig>> changed = new LinkedHashMap<>(entries);
        changed.put(key, List.copyOf(list));
        return new ObjectConfig(values, changed);
    }

    /** The keys of {@link #values} that have another text, or none, in the other configuration. */
    public List<String> changedKeys(ObjectConfig other) {
        return Stream.concat(keys().stream(), other.keys().stream())
                .distinct()
                .filter(key -> !Objects.equals(get(key), other.get(key)))
                .toList();
    }

    /** Without the values, which may be secret. */
    @Override
    public String toString() {
        return keys().toString();
    }
}
