package dev.pulumiproxmox.protocol.rpc;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.LinkedHashMap;
import java.util.Map;

/** Stack configuration hands over a list or a map as a string that holds JSON. */
final class ConfigJson {
    private ConfigJson() {}

    /** Text that is not JSON stays text, so that the input check can refuse it with a clear message. */
    static Value parse(String json) {
        try {
            return convert(new ObjectMapper().readTree(json));
        } catch (JsonProcessingException notJson) {
            return new Value.Text(json);
        }
    }

    private static Value convert(JsonNode node) {
        if (node.isArray()) {
            return new Value.Items(node.valueStream().map(ConfigJson::convert).toList());
        } else if (node.has(Props.SIGNATURE_KEY)) {
            return convert(node.path("value"));
        } else if (node.isObject()) {
            Map<String, Value> fields = new LinkedHashMap<>();
            node.forEachEntry((name, value) -> fields.put(name, convert(value)));
            return new Value.Fields(fields);
        }
        return new Value.Text(node.asText());
    }
}
