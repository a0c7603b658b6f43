package dev.pulumiproxmox.protocol.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Writes the reference page of the manual from a package schema. */
public final class ReferenceWriter {
    private final JsonNode schema;
    private final StringBuilder page = new StringBuilder();

    private ReferenceWriter(JsonNode schema) {
        this.schema = schema;
    }

    /** Takes the schema's path and the page's. */
    public static void main(String[] args) throws IOException {
        JsonNode schema = new ObjectMapper().readTree(Path.of(args[0]).toFile());
        Files.writeString(Path.of(args[1]), new ReferenceWriter(schema).write());
    }

    private String write() {
        paragraph("# Reference");
        paragraph("`scripts/generate` writes this page from `schema.json`.");
        paragraph("- [Provider configuration](#provider-configuration)\n- Resources: " + links("resources")
                + "\n- Functions: " + links("functions") + "\n- [Types](#types)");

        paragraph("## Provider configuration");
        JsonNode provider = schema.path("provider");
        paragraph(description(provider));
        table("Key", provider.path("inputProperties"), provider.path("requiredInputs"), name -> true);

        paragraph("## Resources");
        schema.path("resources").forEachEntry(this::resource);
        paragraph("## Functions");
        schema.path("functions").forEachEntry(this::function);
        paragraph("## Types");
        schema.path("types").forEachEntry(this::objectType);
        return page.toString().stripTrailing() + "\n";
    }

    private void resource(String token, JsonNode spec) {
        heading(token, spec);
        JsonNode inputs = spec.path("inputProperties");
        table("Input", inputs, spec.path("requiredInputs"), name -> true);
        JsonNode outputs = spec.path("properties");
        if (inputs.propertyStream().anyMatch(input -> outputs.has(input.getKey()))) {
            paragraph("The outputs repeat the inputs, and add or refine these:");
        }
        table("Output", outputs, spec.path("required"), name -> !outputs.path(name)
                .equals(inputs.path(name)));
    }

    private void function(String token, JsonNode spec) {
        heading(token, spec);
        table("Argument", spec.at("/inputs/properties"), spec.at("/inputs/required"), name -> true);
        table("Result", spec.at("/outputs/properties"), spec.at("/outputs/required"), name -> true);
    }

    /** An enum gets no section, because its values are listed where it is used. */
    private void objectType(String token, JsonNode spec) {
        if (!spec.has("enum")) {
            heading(token, spec);
            table("Property", spec.path("properties"), spec.path("required"), name -> true);
        }
    }

    private void heading(String token, JsonNode spec) {
        paragraph("### " + name(token));
        paragraph(description(spec));
    }

    private void table(String kind, JsonNode properties, JsonNode required, Predicate<String> shown) {
        String mark = kind.equals("Output") || kind.equals("Result") ? ", always set" : ", required";
        String rows = properties
                .propertyStream()
                .filter(property -> shown.test(property.getKey()))
                .map(property -> row(
                        property.getKey(),
                        property.getValue(),
                        required.valueStream().anyMatch(name -> name.asText().equals(property.getKey())) ? mark : ""))
                .collect(Collectors.joining("\n"));
        if (!rows.isEmpty()) {
            paragraph("| " + kind + " | Type | Meaning |\n| --- | --- | --- |\n" + rows);
        }
    }

    private String row(String name, JsonNode spec, String mark) {
        return "| `%s` | %s%s%s | %s |"
                .formatted(
                        name,
                        type(spec),
                        spec.path("secret").asBoolean() ? ", secret" : "",
                        mark,
                        description(spec).replaceAll("\\s*\n\\s*", " ").replace("|", "\\|"));
    }

    private String type(JsonNode spec) {
        if (spec.has("oneOf")) {
            return type(spec.path("oneOf").path(spec.path("oneOf").size() - 1));
        }
        if (spec.has("$ref")) {
            String token = spec.path("$ref").asText().replace("#/types/", "");
            JsonNode target = schema.path("types").path(token);
            if (target.has("enum")) {
                return target.path("enum")
                        .valueStream()
                        .map(member -> "`" + member.path("value").asText() + "`")
                        .collect(Collectors.joining(", "));
            }
            return target.isMissingNode() ? "asset" : link(token);
        }
        return switch (spec.path("type").asText()) {
            case "array" -> "list of " + type(spec.path("items"));
            case "object" -> "map of " + type(spec.path("additionalProperties"));
            default -> spec.path("type").asText();
        };
    }

    private String links(String section) {
        return schema.path(section)
                .propertyStream()
                .map(entry -> link(entry.getKey()))
                .collect(Collectors.joining(", "));
    }

    private void paragraph(String text) {
        page.append(text).append("\n\n");
    }

    private static String description(JsonNode spec) {
        return ExampleSection.withYamlAlone(spec.path("description").asText()).strip();
    }

    private static String link(String token) {
        return "[" + name(token) + "](#" + name(token).toLowerCase(Locale.ROOT) + ")";
    }

    private static String name(String token) {
        return token.substring(token.lastIndexOf(':') + 1);
    }
}
