package dev.pulumiproxmox.pve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.protocol.model.Doc;
import java.util.Locale;
import java.util.regex.Pattern;

/** One version of a container template in a node's appliance list, which {@code pveam available} prints. */
public record Appliance(
        @Doc("The name without a version.") String name,
        @Doc("The name with its version, architecture and extension.") String file,
        @Doc("Where it is published.") String url,
        @Doc("The digits of its strongest checksum.") String checksum) {

    static Appliance of(JsonNode json) {
        return new Appliance(
                json.path("package").asText(),
                json.path("template").asText(),
                json.path("location").asText(),
                json.path("sha512sum").asText(json.path("md5sum").asText()));
    }

    /** Whether this is its name, or its file's name up to the version, the architecture, the extension or the end. */
    public boolean isCalled(String typed) {
        String plain = typed.strip().toLowerCase(Locale.ROOT);
        return name.equalsIgnoreCase(plain)
                || file.toLowerCase(Locale.ROOT).matches(Pattern.quote(plain) + "(_.*|\\.tar.*)?");
    }
}
