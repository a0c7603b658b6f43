package dev.pulumiproxmox.objects.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;

/**
 * One entry of the cluster's access control list.
 *
 * @param type {@code user}, {@code group} or {@code token}
 */
record Grant(String path, String type, String subject, String role, boolean propagate) {
    static Grant of(JsonNode entry) {
        return new Grant(
                entry.path("path").asText(),
                entry.path("type").asText(),
                entry.path("ugid").asText(),
                entry.path("roleid").asText(),
                entry.path("propagate").asInt(1) != 0);
    }

    boolean isTo(String otherType, String otherSubject) {
        return type.equals(otherType) && subject.equals(otherSubject);
    }

    /** Whether the two are one entry, whether or not both propagate. */
    boolean isSameEntry(Grant other) {
        return path.equals(other.path) && role.equals(other.role) && isTo(other.type, other.subject);
    }

    /** The request that adds it, or changes whether it propagates. */
    ApiRequest toAdd() {
        return request("store").with("propagate", propagate);
    }

    ApiRequest toRemove() {
        return request("delete").with("delete", true);
    }

    private ApiRequest request(String verb) {
        return ApiRequest.put(verb + " " + describe(), ApiPath.of("access", "acl"))
                .with("path", path)
                .with("roles", role)
                .with(type + "s", subject);
    }

    String describe() {
        return "the grant of %s on %s to the %s %s".formatted(role, path, type, subject);
    }
}
