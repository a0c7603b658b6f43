package dev.pulumiproxmox.simulator.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Parameters in a query, a form or a JSON body. A name that is repeated has several values. */
public final class Form {
    private Form() {}

    /** Proxmox also splits at semicolons, so a client must escape them. */
    public static Map<String, List<String>> decode(String form) {
        var values = new LinkedHashMap<String, List<String>>();
        for (String pair : Text.split(form.replace(';', '&').replace('+', ' '), '&')) {
            List<String> sides = Text.split(pair, '=');
            if (sides.size() > 1) {
                values.computeIfAbsent(Text.unescape(sides.get(0)), name -> new ArrayList<>())
                        .add(Text.unescape(sides.get(1)));
            }
        }
        return values;
    }

    public static Map<String, List<String>> of(JsonNode object) {
        var values = new LinkedHashMap<String, List<String>>();
        for (var property : object.properties()) {
            JsonNode value = property.getValue();
            if (!value.isNull()) {
                Stream<JsonNode> items = value.isArray() ? value.valueStream() : Stream.of(value);
                values.put(
                        property.getKey(),
                        items.map(item -> item.isBoolean() ? String.valueOf(item.asInt()) : item.asText())
                                .toList());
            }
        }
        return values;
    }

    public static String encode(Map<String, List<String>> values) {
        var form = new StringJoiner("&");
        values.forEach((name, items) -> items.forEach(item -> form.add(Text.escape(name) + "=" + Text.escape(item))));
        return form.toString();
    }
}
