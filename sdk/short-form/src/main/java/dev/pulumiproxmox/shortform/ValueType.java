package dev.pulumiproxmox.shortform;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * The Java types in which a program may give one value.
 *
 * @param forms the most usual one first. There are none for a type that has no short form, such as an asset
 */
record ValueType(Kind kind, List<Form> forms) {
    enum Kind {
        SCALAR,
        /** A text or a member of an enum. */
        CHOICE,
        /** It has a builder. */
        OBJECT
    }

    /** @param conversion an expression of the type that the builder stores, with {@code %s} for the value given */
    record Form(String type, String conversion) {
        Form(String type) {
            this(type, "%s");
        }

        String convert(String value) {
            return conversion.formatted(value);
        }

        /** The conversion as a lambda. */
        String function() {
            return "each -> " + convert("each");
        }

        boolean isConverted() {
            return !conversion.equals("%s");
        }
    }

    /** @param takesNumber whether the schema says that this text is often a number */
    static ValueType of(JsonNode type, boolean takesNumber, boolean takesOutputs) {
        if (type.has("oneOf")) {
            String members = Names.className(type.at("/oneOf/1/$ref").asText());
            String either = "Either.<String," + members + ">";
            return new ValueType(
                    Kind.CHOICE,
                    List.of(new Form("String", either + "ofLeft(%s)"), new Form(members, either + "ofRight(%s)")));
        }
        String reference = type.path("$ref").asText();
        if (reference.startsWith("#/types/")) {
            String name = Names.className(reference) + (takesOutputs ? "Args" : "");
            return new ValueType(Kind.OBJECT, List.of(new Form(name)));
        }
        List<Form> forms =
                switch (type.path("type").asText()) {
                    case "string" ->
                        takesNumber
                                ? List.of(new Form("String"), new Form("Integer", "%s.toString()"))
                                : List.of(new Form("String"));
                    case "number" -> List.of(new Form("Double"), new Form("Integer", "%s.doubleValue()"));
                    case "integer" -> List.of(new Form("Integer"));
                    case "boolean" -> List.of(new Form("Boolean"));
                    default -> List.of();
                };
        return new ValueType(Kind.SCALAR, forms);
    }

    /** The forms that are not the type that the builder stores. */
    List<Form> converted() {
        return forms.stream().filter(Form::isConverted).toList();
    }
}
