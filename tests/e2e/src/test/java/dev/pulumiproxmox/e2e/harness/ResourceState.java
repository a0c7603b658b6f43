package dev.pulumiproxmox.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** One resource as Pulumi stores it, with secrets in their wire form. */
public record ResourceState(String id, JsonNode inputs, JsonNode outputs, List<String> initErrors) {
    ResourceState withInputs(JsonNode newInputs) {
        return new ResourceState(id, newInputs, outputs, initErrors);
    }
}
