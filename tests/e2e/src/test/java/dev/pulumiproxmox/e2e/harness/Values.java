package dev.pulumiproxmox.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.protobuf.ListValue;
import com.google.protobuf.NullValue;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.function.UnaryOperator;
import java.util.zip.InflaterInputStream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;

/** Pulumi's values as JSON trees, with secrets, unknowns and assets in their wire form. */
public final class Values {
    public static final ObjectMapper JSON = new ObjectMapper();
    public static final TextNode UNKNOWN = TextNode.valueOf("04da6b54-80e4-46f7-96ec-b56ff0331ba9");

    static final String SIGNATURE = "4dabf18193072939515e22adb298388d";
    static final String ASSET = "c44067f5952c0a294b673a41bacd8c17";
    private static final String SECRET = "1b47061264138c4ac30d75fd1eb44270";

    private Values() {}

    public static JsonNode json(String text) {
        try {
            return JSON.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static JsonNode yaml(String text) {
        var options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        return JSON.valueToTree(new Yaml(options).load(text));
    }

    static ObjectNode object() {
        return JSON.createObjectNode();
    }

    static JsonNode secret(JsonNode value) {
        return isSecret(value) ? value : object().put(SIGNATURE, SECRET).set("value", value);
    }

    static boolean isSecret(JsonNode value) {
        return value.path(SIGNATURE).asText().equals(SECRET);
    }

    /** The value inside a secret, or the value itself. */
    static JsonNode open(JsonNode value) {
        return isSecret(value) ? open(value.path("value")) : value;
    }

    /** The value with every secret opened. */
    public static JsonNode reveal(JsonNode value) {
        return mapChildren(open(value), Values::reveal);
    }

    /** The value as a state file shows it to someone who lacks the key. */
    static JsonNode redact(JsonNode value) {
        return isSecret(value) ? TextNode.valueOf("[secret]") : mapChildren(value, Values::redact);
    }

    static boolean containsSecret(JsonNode value) {
        return isSecret(value) || value.valueStream().anyMatch(Values::containsSecret);
    }

    static boolean containsUnknown(JsonNode value) {
        return value.equals(UNKNOWN) || value.valueStream().anyMatch(Values::containsUnknown);
    }

    /** The value with its assets cut down to their hashes, as the engine sends them to Diff, Read and Delete. */
    static JsonNode elideAssets(JsonNode value) {
        return value.path(SIGNATURE).asText().equals(ASSET)
                ? object().put(SIGNATURE, ASSET).set("hash", value.path("hash"))
                : mapChildren(value, Values::elideAssets);
    }

    static JsonNode mapChildren(JsonNode value, UnaryOperator<JsonNode> change) {
        if (value.isObject()) {
            ObjectNode result = object();
            value.forEachEntry((key, child) -> result.set(key, change.apply(child)));
            return result;
        }
        return value.isArray()
                ? JSON.createArrayNode().addAll(value.valueStream().map(change).toList())
                : value;
    }

    static Struct toStruct(JsonNode object) {
        Struct.Builder struct = Struct.newBuilder();
        object.forEachEntry((key, child) -> struct.putFields(key, toValue(child)));
        return struct.build();
    }

    private static Value toValue(JsonNode node) {
        Value.Builder value = Value.newBuilder();
        switch (node.getNodeType()) {
            case OBJECT -> value.setStructValue(toStruct(node));
            case ARRAY ->
                value.setListValue(ListValue.newBuilder()
                        .addAllValues(node.valueStream().map(Values::toValue).toList()));
            case STRING -> value.setStringValue(node.asText());
            case NUMBER -> value.setNumberValue(node.asDouble());
            case BOOLEAN -> value.setBoolValue(node.asBoolean());
            default -> value.setNullValue(NullValue.NULL_VALUE);
        }
        return value.build();
    }

    static ObjectNode fromStruct(Struct struct) {
        ObjectNode object = object();
        struct.getFieldsMap().forEach((key, value) -> object.set(key, fromValue(value)));
        return object;
    }

    private static JsonNode fromValue(Value value) {
        return switch (value.getKindCase()) {
            case STRUCT_VALUE -> fromStruct(value.getStructValue());
            case LIST_VALUE -> {
                ArrayNode array = JSON.createArrayNode();
                value.getListValue().getValuesList().forEach(item -> array.add(fromValue(item)));
                yield array;
            }
            case STRING_VALUE -> TextNode.valueOf(value.getStringValue());
            case BOOL_VALUE -> JSON.getNodeFactory().booleanNode(value.getBoolValue());
            case NUMBER_VALUE -> {
                double number = value.getNumberValue();
                yield number == Math.rint(number) ? json(Long.toString((long) number)) : JSON.valueToTree(number);
            }
            case NULL_VALUE, KIND_NOT_SET -> NullNode.getInstance();
        };
    }

    /** The object in the text of a {@code __memory} output. */
    public static ObjectNode unpack(String packed) {
        try (InputStream in = new InflaterInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(packed)))) {
            return fromStruct(Struct.parseFrom(in));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
