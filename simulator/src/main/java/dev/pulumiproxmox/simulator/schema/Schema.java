package dev.pulumiproxmox.simulator.schema;

import static dev.pulumiproxmox.simulator.schema.Field.flag;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The parameters of a call, or the options of a property string. Built once, then only read. */
public final class Schema {
    static final String UNKNOWN =
            "property is not defined in schema and the schema does not allow additional properties";

    private static final Pattern TRUE = Pattern.compile("(?i)1|on|yes|true");
    private static final Pattern FALSE = Pattern.compile("(?i)0|off|no|false");

    private final Map<String, Field> fields = new HashMap<>();
    private final Map<String, Alias> aliases = new HashMap<>();
    private final Set<String> required = new HashSet<>();
    private final List<Schema> included = new ArrayList<>();
    private @Nullable String defaultKey;

    /** Another name for {@code key}. With {@code nameGoesTo}, the name is itself a value, as in {@code virtio=MAC}. */
    private record Alias(String key, @Nullable String nameGoesTo) {}

    public static Schema of(String names, Field field) {
        return new Schema().with(names, field);
    }

    public Schema with(String names, Field field) {
        for (String name : Text.list(names)) {
            fields.put(name, field);
            if (field.isRequired()) {
                required.add(name);
            }
        }
        return this;
    }

    public Schema flags(String names) {
        return with(names, flag());
    }

    /** Adds keys that are numbered from 0. */
    public Schema numbered(String family, int count, Field field) {
        IntStream.range(0, count).forEach(index -> fields.put(family + index, field));
        return this;
    }

    /** Adds keys that are numbered from 0, and whose values are property strings. */
    Schema numberedProperties(String family, int count, Schema options) {
        IntStream.range(0, count).forEach(index -> fields.put(family + index, options.asField(family + index)));
        return this;
    }

    /** The key whose value is a property string with these options. */
    Field asField(String key) {
        return Field.formatted(value -> check(key, value));
    }

    /** A stored value as the API returns it: integers and booleans as numbers. */
    public Object shown(String key, String value) {
        Field field = field(key);
        return field != null && (field.type() == Field.Type.INTEGER || field.type() == Field.Type.BOOLEAN)
                ? new BigInteger(value)
                : value;
    }

    /** Adds the option whose name may be left out. */
    public Schema leading(String name, Field field) {
        defaultKey = name;
        return with(name, field);
    }

    /** Also accepts the fields of another schema. Of two fields with one name, the earlier counts. */
    public Schema including(Schema other) {
        other.required.stream().filter(name -> field(name) == null).forEach(required::add);
        included.add(other);
        return this;
    }

    public Schema alias(String names, String key) {
        Text.list(names).forEach(name -> aliases.put(name, new Alias(key, null)));
        return this;
    }

    public Schema namedAlias(String names, String key, String nameGoesTo) {
        Text.list(names).forEach(name -> aliases.put(name, new Alias(key, nameGoesTo)));
        return this;
    }

    public @Nullable Field field(String name) {
        Field found = fields.get(name);
        for (int i = 0; found == null && i < included.size(); i++) {
            found = included.get(i).field(name);
        }
        return found;
    }

    /** All that is wrong with the values, by name. */
    public Map<String, String> problems(Map<String, String> values) {
        var problems = new TreeMap<String, String>();
        required.stream()
                .filter(name -> !values.containsKey(name))
                .forEach(name -> problems.put(name, "property is missing and it is not optional"));
        values.forEach((name, value) -> {
            Field field = field(name);
            String problem = field == null ? UNKNOWN : field.problem(value);
            if (problem != null) {
                problems.put(name, problem);
            }
            if (field != null && field.requires() != null && !values.containsKey(field.requires())) {
                problems.put(field.requires(), "missing property required by '" + name + "'");
            }
        });
        return problems;
    }

    /** Reads a property string without checking its values. */
    public NavigableMap<String, String> parse(String properties) {
        var options = new TreeMap<String, String>();
        for (String part : Text.split(properties, ',')) {
            int equals = part.indexOf('=');
            if (part.isBlank()) {
                continue;
            }
            if (equals >= 0) {
                ApiError.failIf(
                        equals == 0 || equals == part.length() - 1, "missing key in comma-separated list property");
                put(options, part.substring(0, equals), part.substring(equals + 1));
            } else if (defaultKey != null) {
                put(options, defaultKey, part);
            } else {
                throw ApiError.failure("value without key, but schema does not define a default key");
            }
        }
        return options;
    }

    /** Reads a property string, and refuses a bad one. Problems are named {@code path.option}. */
    public NavigableMap<String, String> check(String path, String properties) {
        var options = parse(properties);
        var faults = new StringBuilder();
        problems(options).forEach((name, problem) -> faults.append("\n" + path + "." + name + ": " + problem));
        ApiError.failIf(faults.length() > 0, "format error" + faults);
        return options;
    }

    /** The leading option first and bare, then the required ones, then the others, each sorted. */
    public String print(Map<String, String> options) {
        return options.keySet().stream()
                .sorted(Comparator.comparing((String name) -> !name.equals(defaultKey))
                        .thenComparing(name -> !required.contains(name))
                        .thenComparing(Comparator.naturalOrder()))
                .map(name -> (name.equals(defaultKey) ? "" : name + "=") + options.get(name))
                .collect(Collectors.joining(","));
    }

    private void put(Map<String, String> options, String name, String value) {
        ApiError.failIf(options.containsKey(name), "duplicate key in comma-separated list property: " + name);
        Alias alias = aliases.getOrDefault(name, new Alias(name, null));
        if (alias.nameGoesTo() != null && options.put(alias.nameGoesTo(), name) != null) {
            throw ApiError.failure("key alias '" + alias.nameGoesTo() + "' is already defined");
        }
        ApiError.failIf(options.containsKey(alias.key()), "key '" + alias.key() + "' is already defined (via alias)");
        Field field = field(alias.key());
        options.put(alias.key(), field != null && field.type() == Field.Type.BOOLEAN ? asDigit(value) : value);
    }

    private static String asDigit(String word) {
        if (TRUE.matcher(word).matches()) {
            return "1";
        }
        return FALSE.matcher(word).matches() ? "0" : word;
    }
}
