package dev.pulumiproxmox.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;

/**
 * A resource as the program declares it.
 *
 * @param declaration its type, options and properties, with references not yet resolved
 */
record DeclaredResource(String name, JsonNode declaration) {
    /** Expands YAML's short form of a token. */
    static String token(String written) {
        return written.replaceFirst("^proxmox:(?=\\w+$)", "proxmox:index:");
    }

    String type() {
        return token(declaration.path("type").asText());
    }

    String urn(String stack) {
        return "urn:pulumi:%s::%s::%s::%s".formatted(stack, Stack.PROJECT, type(), name);
    }

    /** The names that it had before. An alias is a URN. */
    List<String> aliases() {
        return paths("aliases").stream()
                .map(urn -> urn.replaceFirst(".*::", ""))
                .toList();
    }

    JsonNode properties() {
        return declaration.hasNonNull("properties") ? declaration.get("properties") : Values.object();
    }

    JsonNode option(String option) {
        return declaration.path("options").path(option);
    }

    List<String> paths(String option) {
        return option(option).valueStream().map(JsonNode::asText).toList();
    }

    /** Seconds, or 0 for the provider's default. */
    double timeout(String operation) {
        String written = option("customTimeouts").path(operation).asText("0s");
        return Duration.parse("PT" + written).toMillis() / 1000.0;
    }
}
