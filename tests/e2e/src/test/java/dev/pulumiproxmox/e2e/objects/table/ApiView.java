package dev.pulumiproxmox.e2e.objects.table;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.pulumiproxmox.e2e.harness.Values;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** What the API shows of one object, read without the provider. Every value is text, and lists are sorted. */
record ApiView(JsonNode tree) {
    /** Its tree is missing if the object is. */
    static ApiView of(LossyProxy cluster, ObjectCase object, JsonNode properties) {
        JsonNode found = cluster.get(ObjectCase.fill(object.read(), properties));
        if (found.isArray()) {
            ObjectNode key = Values.JSON.createObjectNode();
            object.where().forEach((name, value) -> key.put(name, ObjectCase.fill(value, properties)));
            List<JsonNode> rows =
                    found.valueStream().filter(row -> has(row, key)).toList();
            assertThat(rows).as("the rows with %s", key).hasSizeLessThan(2);
            found = rows.isEmpty() ? MissingNode.getInstance() : rows.get(0);
        }
        if (found instanceof ObjectNode whole) {
            object.also().forEach((name, path) -> whole.set(name, cluster.get(ObjectCase.fill(path, properties))));
        }
        return new ApiView(normalized(found, object.ignore()));
    }

    /** A copy with these keys set, or removed by null. */
    ApiView with(Map<String, Object> values) {
        ObjectNode changes = Values.JSON.valueToTree(values);
        return new ApiView(normalized(tree.<ObjectNode>deepCopy().setAll(changes), List.of()));
    }

    void assertShows(JsonNode part) {
        assertThat(has(tree, part))
                .withFailMessage("The API shows %s%nwhich does not have %s", tree, part)
                .isTrue();
    }

    /** A list must have as many items as the expected one. The options of a property string may be given as a map. */
    private static boolean has(JsonNode actual, JsonNode part) {
        if (part.isNull()) return actual.isMissingNode();
        if (part.isArray()) {
            return actual.size() == part.size()
                    && part.valueStream().allMatch(item -> actual.valueStream().anyMatch(other -> has(other, item)));
        }
        if (!part.isObject()) return actual.isValueNode() && actual.asText().equals(part.asText());
        JsonNode fields = actual.isTextual() ? options(actual.asText()) : actual;
        return fields.isObject()
                && part.propertyStream().allMatch(field -> has(fields.path(field.getKey()), field.getValue()));
    }

    private static JsonNode options(String propertyString) {
        ObjectNode options = Values.JSON.createObjectNode();
        for (String option : propertyString.split(",", -1)) {
            int equals = option.indexOf('=');
            options.put(option.substring(0, Math.max(0, equals)), option.substring(equals + 1));
        }
        return options;
    }

    private static JsonNode normalized(JsonNode node, List<String> ignored) {
        if (node.isArray()) {
            return Values.JSON
                    .createArrayNode()
                    .addAll(node.valueStream()
                            .map(item -> normalized(item, ignored))
                            .sorted(Comparator.comparing(JsonNode::toString))
                            .toList());
        }
        if (!node.isObject()) return node.isMissingNode() ? node : TextNode.valueOf(node.asText());
        ObjectNode result = Values.JSON.createObjectNode();
        node.propertyStream()
                .filter(field -> !field.getValue().isNull()
                        && !field.getKey().equals("digest")
                        && !ignored.contains(field.getKey()))
                .sorted(Map.Entry.comparingByKey())
                .forEach(field -> result.set(field.getKey(), normalized(field.getValue(), ignored)));
        return result;
    }
}
