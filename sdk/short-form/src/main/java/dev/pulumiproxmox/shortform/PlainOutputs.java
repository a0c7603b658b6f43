package dev.pulumiproxmox.shortform;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes the outputs that are not optional: {@code address()} and {@code volume(slot)}, for any resource that has them. */
final class PlainOutputs {
    private static final String ADDRESS =
            """
            /**
             * @return The value of {@link #ipv4Address()}. If there is none, the output fails, and with it the run that uses it.
             */
            public Output<String> address() {
                return ShortForm.address(this, ipv4Address());
            }
            """;
    private static final String VOLUME =
            """
            /**
             * @param slot A key of {@link #%1$s()}.
             * @return The id of the volume in that slot. If there is none, the output fails, and with it the run that uses it.
             */
            public Output<String> volume(String slot) {
                return ShortForm.volume(this, %1$s(), slot, %2$s::volume);
            }
            """;

    private PlainOutputs() {}

    static List<String> of(JsonNode resource, JsonNode schema) {
        List<String> methods = new ArrayList<>();
        JsonNode outputs = resource.path("properties");
        if (outputs.has("ipv4Address")) {
            methods.add(ADDRESS);
        }
        for (Map.Entry<String, JsonNode> output : outputs.properties()) {
            String entryType =
                    output.getValue().at("/additionalProperties/$ref").asText();
            if (schema.path("types")
                    .path(entryType.replace("#/types/", ""))
                    .path("properties")
                    .has("volume")) {
                methods.add(VOLUME.formatted(output.getKey(), Names.className(entryType)));
            }
        }
        return methods;
    }
}
