package dev.pulumiproxmox.protocol.schema;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pulumiproxmox.protocol.Definition;
import dev.pulumiproxmox.protocol.Lookup;
import dev.pulumiproxmox.protocol.Resource;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Hidden;
import dev.pulumiproxmox.protocol.model.Property;
import dev.pulumiproxmox.protocol.model.Secret;
import dev.pulumiproxmox.protocol.model.Shape;
import dev.pulumiproxmox.protocol.model.TakesNumber;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Writes the Pulumi package schema from the records. */
public final class SchemaWriter {
    private final Definition definition;
    private final Map<String, ObjectNode> types = new TreeMap<>();
    private final Map<String, Shape> owners = new HashMap<>();

    private SchemaWriter(Definition definition) {
        this.definition = definition;
    }

    public static String write(Definition definition) {
        ObjectMapper mapper = new ObjectMapper();
        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        DefaultPrettyPrinter printer = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(indenter)
                .withArrayIndenter(indenter);
        try {
            return mapper.writer(printer).writeValueAsString(new SchemaWriter(definition).schema(mapper)) + "\n";
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ObjectNode schema(ObjectMapper mapper) {
        ObjectNode schema = node().put("name", definition.name()).put("version", definition.version());
        // Sorted at every depth, so that the file is the same in every run.
        schema.setAll(mapper.copy()
                .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .<ObjectNode>valueToTree(definition.metadata()));
        Class<?> config = definition.config().configType();
        addProperties(schema.putObject("config"), config, "variables", "defaults");
        addProperties(
                schema.putObject("provider").put("description", describe(config)),
                config,
                "inputProperties",
                "requiredInputs");

        ObjectNode resources = schema.putObject("resources");
        for (Resource<?, ?> resource : definition.resources()) {
            ObjectNode spec = resources
                    .putObject(definition.token(resource.name()))
                    .put("description", describe(resource.name(), resource.inputType()));
            addProperties(spec, resource.inputType(), "inputProperties", "requiredInputs");
            addProperties(spec, resource.outputType(), "properties", "required");
        }
        ObjectNode functions = schema.putObject("functions");
        for (Lookup<?, ?> lookup : definition.lookups()) {
            addFunction(functions.putObject(definition.token(lookup.name())), lookup);
        }
        schema.putObject("types").setAll(types);
        return schema;
    }

    private void addFunction(ObjectNode spec, Lookup<?, ?> lookup) {
        spec.put("description", describe(lookup.name(), lookup.argumentType()));
        Collection<Property> arguments = Property.allOf(lookup.argumentType()).values();
        // The SDKs' plain form of a function cannot return a secret, and the provider cannot tell which form called it.
        if (arguments.stream().anyMatch(argument -> argument.has(Secret.class))) {
            spec.put("plain", false);
        }
        if (!arguments.isEmpty()) {
            addProperties(
                    spec.putObject("inputs").put("type", "object"), lookup.argumentType(), "properties", "required");
        }
        ObjectNode result = spec.putObject("outputs").put("type", "object");
        addProperties(result, lookup.resultType(), "properties", "required");
        // Python's generator takes "text or enum" in a result for a dict, and its SDK then refuses the text.
        result.findParents("oneOf").forEach(union -> ((ObjectNode) union).remove("oneOf"));
    }

    private void addProperties(ObjectNode holder, Class<?> type, String propertiesKey, String requiredKey) {
        ObjectNode properties = holder.putObject(propertiesKey);
        for (Property property : Property.allOf(type).values()) {
            if (property.has(Hidden.class)) {
                continue;
            }
            Doc doc = property.find(Doc.class)
                    .orElseThrow(() -> undescribed(type.getSimpleName() + "." + property.name()));
            ObjectNode spec = typeOf(property.shape()).put("description", doc.value());
            if (property.has(TakesNumber.class)) {
                spec.putObject("language").putObject("java").put("takesNumber", true);
            }
            properties.set(property.name(), property.has(Secret.class) ? spec.put("secret", true) : spec);
            if (property.required()) {
                holder.withArray(requiredKey).add(property.name());
            }
        }
    }

    private ObjectNode typeOf(Shape shape) {
        if (shape instanceof Shape.ListOf list) {
            return node().put("type", "array").set("items", typeOf(list.item()));
        } else if (shape instanceof Shape.MapOf map) {
            return node().put("type", "object").set("additionalProperties", typeOf(map.entry()));
        } else if (shape instanceof Shape.Nested nested) {
            return reference(
                    nested.type().getSimpleName(),
                    shape,
                    spec -> addProperties(
                            spec.put("type", "object").put("description", describe(nested.type())),
                            nested.type(),
                            "properties",
                            "required"));
        } else if (shape instanceof Shape.Choice choice) {
            // "Text or enum" takes either as an input and is plain text as an output, so that a value from a newer
            // server never breaks a program that only reads it.
            ObjectNode union = node().put("type", "string");
            union.putArray("oneOf")
                    .add(node().put("type", "string"))
                    .add(reference(choice.name(), shape, spec -> addMembers(spec, choice))
                            .put("type", "string"));
            return union;
        }
        return switch ((Shape.Scalar) shape) {
            case TEXT -> node().put("type", "string");
            case INTEGER -> node().put("type", "integer");
            case NUMBER -> node().put("type", "number");
            case BOOLEAN -> node().put("type", "boolean");
            case ASSET -> node().put("$ref", "pulumi.json#/Asset");
        };
    }

    private ObjectNode reference(String name, Shape shape, Consumer<ObjectNode> fill) {
        Shape owner = owners.putIfAbsent(name, shape);
        if (owner == null) {
            ObjectNode spec = node();
            types.put(definition.token(name), spec);
            fill.accept(spec);
        } else if (!owner.equals(shape)) {
            throw new IllegalStateException("two types are named " + name);
        }
        return node().put("$ref", "#/types/" + definition.token(name));
    }

    private static void addMembers(ObjectNode spec, Shape.Choice choice) {
        ArrayNode members = spec.put("type", "string")
                .put("description", "One of: " + String.join(", ", choice.values()) + ".")
                .putArray("enum");
        for (int i = 0; i < choice.values().size(); i++) {
            String value = choice.values().get(i);
            String name = choice.members().isEmpty()
                    ? memberName(value)
                    : choice.members().get(i);
            members.addObject().put("name", name).put("value", value);
        }
    }

    /** {@code io_uring} is {@code IoUring}. Two numbers stay apart: {@code v2.0} is {@code V2_0}. */
    private static String memberName(String value) {
        if (Character.isDigit(value.charAt(0))) {
            throw new IllegalStateException(value + " starts with a digit, so its @OneOf needs members");
        }
        String name = Pattern.compile("(?:^|[^A-Za-z0-9])([A-Za-z])")
                .matcher(value)
                .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
        return name.replaceAll("[^A-Za-z0-9]", "_");
    }

    private static String describe(Class<?> type) {
        Doc doc = type.getAnnotation(Doc.class);
        if (doc == null) {
            throw undescribed(type.getSimpleName());
        }
        return doc.value();
    }

    private static String describe(String member, Class<?> inputs) {
        Example example = inputs.getAnnotation(Example.class);
        return describe(inputs) + (example == null ? "" : ExampleSection.of(member, example));
    }

    private static IllegalStateException undescribed(String what) {
        return new IllegalStateException(what + " has no @Doc");
    }

    private static ObjectNode node() {
        return JsonNodeFactory.instance.objectNode();
    }
}
