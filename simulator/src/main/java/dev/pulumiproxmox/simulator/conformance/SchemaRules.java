package dev.pulumiproxmox.simulator.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The keywords of Proxmox's dialect of JSON Schema. */
final class SchemaRules {
    private static final Map<String, String> TYPES =
            Map.of("integer", "[+-]?\\d+", "number", "[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?", "boolean", "[01]");

    private SchemaRules() {}

    /** Booleans may be words only inside a property string. */
    static List<String> problems(JsonNode declared, Map<String, String> values, boolean inPropertyString) {
        var problems = new ArrayList<String>();
        declared.forEachEntry((name, schema) -> {
            if (!schema.path("optional").asBoolean() && !schema.has("alias") && !values.containsKey(name)) {
                problems.add(name + " is missing");
            }
        });
        values.forEach((name, value) -> {
            JsonNode schema =
                    declared.has(name) ? declared.path(name) : declared.path(name.replaceFirst("\\d+$", "[n]"));
            if (schema.isMissingNode()) {
                problems.add(name + " is unknown");
            } else if (schema.has("requires")
                    && !values.containsKey(schema.path("requires").asText())) {
                problems.add(name + " needs " + schema.path("requires").asText());
            } else if (schema.path("format").isObject()) {
                JsonNode format = schema.path("format");
                problems(format, options(format, value), true).forEach(problem -> problems.add(name + "." + problem));
            } else {
                broken(schema, value, inPropertyString).ifPresent(rule -> problems.add(name + " breaks its " + rule));
            }
        });
        return problems;
    }

    private static Optional<String> broken(JsonNode schema, String value, boolean inPropertyString) {
        String type = schema.path("type").asText();
        boolean isWord = inPropertyString && type.equals("boolean") && value.matches("(?i)on|off|yes|no|true|false");
        if (!isWord && !value.matches(TYPES.getOrDefault(type, "(?s).*"))) {
            return Optional.of("type");
        }
        Map<String, Predicate<JsonNode>> rules = Map.of(
                "enum",
                        allowed -> allowed.valueStream()
                                .anyMatch(item -> item.asText().equals(value)),
                "pattern",
                        perl -> value.matches(perl.asText()
                                .replace("(?^", "(?")
                                .replace("{,", "{0,")
                                .replace("\\0", "\\x00")),
                "minimum", limit -> Double.parseDouble(value) >= limit.asDouble(),
                "maximum", limit -> Double.parseDouble(value) <= limit.asDouble(),
                "minLength", limit -> value.length() >= limit.asInt(),
                "maxLength", limit -> value.length() <= limit.asInt());
        return rules.entrySet().stream()
                .filter(rule ->
                        schema.hasNonNull(rule.getKey()) && !rule.getValue().test(schema.path(rule.getKey())))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private static Map<String, String> options(JsonNode format, String value) {
        String defaultKey = format.propertyStream()
                .filter(option -> option.getValue().path("default_key").asBoolean())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("(a value without a key)");
        var options = new HashMap<String, String>();
        for (String part : Text.split(value, ',')) {
            int equals = part.indexOf('=');
            String name = equals < 0 ? defaultKey : part.substring(0, equals);
            if (format.path(name).has("keyAlias")) {
                options.put(format.path(name).path("keyAlias").asText(), name);
            }
            if (!part.isBlank()) {
                options.put(format.path(name).path("alias").asText(name), part.substring(equals + 1));
            }
        }
        return options;
    }
}
