package dev.pulumiproxmox.shortform;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.shortform.ValueType.Form;
import dev.pulumiproxmox.shortform.ValueType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Writes the short form of one property of a builder.
 *
 * <p>No overload may make a call of Pulumi's own methods ambiguous. Java tries methods with varargs last, so each
 * overload that takes an output or a collection has varargs, if need be ones that stay empty. Varargs that take values
 * start with a fixed parameter, which leaves a call with no arguments to Pulumi's method.
 */
final class BuilderMethods {
    private static final Pattern SPECIAL_IN_JAVADOC = Pattern.compile("[&<>@*\\\\]");

    private final String name;
    private final String description;
    private final boolean takesOutputs;
    private final ValueType value;
    private final List<String> methods = new ArrayList<>();

    private BuilderMethods(String name, JsonNode property, boolean takesOutputs) {
        this.name = name;
        this.takesOutputs = takesOutputs;
        description = SPECIAL_IN_JAVADOC
                .matcher(property.path("description").asText())
                .replaceAll(special -> "&#" + (int) special.group().charAt(0) + ";");
        JsonNode oneValue =
                switch (property.path("type").asText()) {
                    case "array" -> property.path("items");
                    case "object" -> property.path("additionalProperties");
                    default -> property;
                };
        value = ValueType.of(oneValue, property.at("/language/java/takesNumber").asBoolean(), takesOutputs);
    }

    /**
     * @param properties all those of the builder
     * @param takesOutputs false for the arguments of a function's plain form
     */
    static List<String> of(String name, JsonNode properties, boolean takesOutputs) {
        JsonNode property = properties.path(name);
        BuilderMethods writer = new BuilderMethods(name, property, takesOutputs);
        switch (property.path("type").asText()) {
            case "array" -> {
                writer.addWholeList();
                writer.addEntry(Names.listItem(name, properties::has), false);
            }
            case "object" -> writer.addEntry(Names.mapEntry(name), true);
            default -> writer.addSingleValue();
        }
        return writer.methods;
    }

    private void addSingleValue() {
        if (value.kind() == Kind.OBJECT) {
            set(lambda(), built());
        }
        List<Form> forms = value.converted();
        for (int i = 0; i < forms.size(); i++) {
            Form form = forms.get(i);
            // Pulumi's generator writes both plain forms of a choice.
            if (value.kind() != Kind.CHOICE) {
                set(form.type() + " value", form.convert("value"));
            }
            if (takesOutputs) {
                set("Output<" + form.type() + "> value" + emptyVarargs(i), converted("value", form));
            }
        }
    }

    private void addWholeList() {
        List<Form> forms = value.converted();
        for (int i = 0; i < forms.size(); i++) {
            Form form = forms.get(i);
            String eachOf = "ShortForm.convertAll(%s, " + form.function() + ")";
            set("%1$s first, %1$s... more".formatted(form.type()), eachOf.formatted("ShortForm.list(first, more)"));
            set("Collection<" + form.type() + "> values" + emptyVarargs(i), eachOf.formatted("values"));
            if (takesOutputs) {
                set(
                        "Output<List<" + form.type() + ">> values" + emptyVarargs(i),
                        "ShortForm.convert(values, list -> " + eachOf.formatted("list") + ")");
            }
        }
        if (takesOutputs && !value.forms().isEmpty()) {
            Form form = value.forms().get(0);
            String all = "ShortForm.all(ShortForm.list(first, more))";
            add(
                    description,
                    "@SafeVarargs\npublic final Builder %1$s(Output<%2$s> first, Output<%2$s>... more)"
                            .formatted(name, form.type()),
                    form.isConverted()
                            ? "ShortForm.convert(%s, list -> ShortForm.convertAll(list, %s))"
                                    .formatted(all, form.function())
                            : all);
        }
    }

    private void addEntry(String method, boolean hasKey) {
        String doc = (hasKey ? "Sets one entry of {@code %s}, and keeps the others. " : "Adds one item to {@code %s}. ")
                        .formatted(name)
                + description;
        String start = "public Builder " + method + (hasKey ? "(String key, " : "(");
        String call = (hasKey ? "ShortForm.put($.%s, key, " : "ShortForm.append($.%s, ").formatted(name);
        if (value.kind() == Kind.OBJECT) {
            add(doc, start + lambda() + ")", call + stored(built()) + ")");
        }
        for (int i = 0; i < value.forms().size(); i++) {
            Form form = value.forms().get(i);
            add(doc, start + form.type() + " value)", call + stored(form.convert("value")) + ")");
            if (takesOutputs) {
                String parameters = "Output<" + form.type() + "> value" + (i == 0 ? "" : emptyVarargs(i - 1));
                add(doc, start + parameters + ")", call + converted("value", form) + ")");
            }
        }
    }

    /** Tells apart overloads whose parameters have the same erasure. */
    private static String emptyVarargs(int index) {
        return ", Void" + "[]".repeat(index) + "... none";
    }

    private String lambda() {
        return "Consumer<" + value.forms().get(0).type() + ".Builder> settings";
    }

    private String built() {
        return "ShortForm.fill(" + value.forms().get(0).type() + ".builder(), settings).build()";
    }

    private String stored(String plain) {
        return takesOutputs ? "Output.of(" + plain + ")" : plain;
    }

    private static String converted(String output, Form form) {
        return form.isConverted() ? "ShortForm.convert(" + output + ", " + form.function() + ")" : output;
    }

    /** Adds an overload of the property's setter. The value is an output exactly if the first parameter is one. */
    private void set(String parameters, String newValue) {
        add(
                description,
                "public Builder " + name + "(" + parameters + ")",
                parameters.startsWith("Output<") ? newValue : stored(newValue));
    }

    private void add(String doc, String declaration, String newValue) {
        String none = declaration.endsWith("... none)")
                ? "\n * @param none Leave it out. It only tells the overloads apart."
                : "";
        methods.add(
                """
                /**
                 * %s%s
                 */
                %s {
                    $.%s = %s;
                    return this;
                }
                """
                        .formatted(doc, none, declaration, name, newValue));
    }
}
