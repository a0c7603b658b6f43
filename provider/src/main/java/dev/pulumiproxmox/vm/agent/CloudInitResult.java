package dev.pulumiproxmox.vm.agent;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Optional;

/** What cloud-init writes under {@code /run} when it ends, which unlike its other records is never from an earlier boot. */
record CloudInitResult(boolean sawSeed, List<String> errors) {
    static final String FILE = "/run/cloud-init/result.json";
    /** It stands in place of the result when cloud-init found no seed and turned itself off. */
    static final String DISABLED_FILE = "/run/cloud-init/disabled";

    /** Empty for a file that is still being written. */
    static Optional<CloudInitResult> parse(String json) {
        try {
            JsonNode result = new ObjectMapper().readTree(json).path("v1");
            String source = result.path("datasource").asText("");
            return Optional.of(new CloudInitResult(
                            !source.isEmpty() && !source.startsWith("DataSourceNone"),
                            result.path("errors")
                                    .valueStream()
                                    .map(JsonNode::asText)
                                    .toList()))
                    .filter(parsed -> result.isObject());
        } catch (JsonProcessingException halfWritten) {
            return Optional.empty();
        }
    }
}
