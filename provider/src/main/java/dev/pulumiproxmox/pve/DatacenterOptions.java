package dev.pulumiproxmox.pve;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The datacenter's settings for ids and tags. Without Sys.Audit on {@code /}, Proxmox shows only the style of tags.
 *
 * @param idLimit the first VMID past the range of automatic ids; null if it is hidden
 * @param registeredTags the tags that only a login with Sys.Modify on {@code /} may add or remove
 * @param allowedTags the only tags that other logins may use; null if they may use any, or if this is hidden
 */
public record DatacenterOptions(
        @Nullable Integer idLimit,
        boolean caseSensitiveTags,
        Set<String> registeredTags,
        @Nullable Set<String> allowedTags) {
    private static final int DEFAULT_ID_LIMIT = 1_000_000;

    public static DatacenterOptions of(Cluster cluster, CallContext context) {
        JsonNode options = read(cluster, context);
        boolean shown = cluster.permissions().get(context).has("/", "Sys.Audit");
        return new DatacenterOptions(
                shown ? Integer.valueOf(options.at("/next-id/upper").asInt(DEFAULT_ID_LIMIT)) : null,
                hasCaseSensitiveTags(cluster, context),
                texts(options.path("registered-tags")),
                options.at("/user-tag-access/user-allow").asText("free").equals("free")
                        ? null
                        : texts(options.path("allowed-tags")));
    }

    /** Costs one request less than {@link #of}, which matters since every run that reads a VM asks. */
    public static boolean hasCaseSensitiveTags(Cluster cluster, CallContext context) {
        return read(cluster, context).at("/tag-style/case-sensitive").asInt() != 0;
    }

    public boolean restrictsTag(String tag) {
        return registeredTags.contains(tag) || (allowedTags != null && !allowedTags.contains(tag));
    }

    private static JsonNode read(Cluster cluster, CallContext context) {
        return cluster.shared(
                        ApiRequest.get("read the datacenter's options", ApiPath.of("cluster", "options")), json -> json)
                .get(context);
    }

    private static Set<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).collect(Collectors.toUnmodifiableSet());
    }
}
