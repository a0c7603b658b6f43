package dev.pulumiproxmox.objects.firewall;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.PveException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Reads any part of a firewall, and reads each only once. */
final class FirewallReads {
    static final ApiPath CLUSTER = ApiPath.of("cluster", "firewall");

    private final ObjectCall<?> call;
    private final Map<ApiPath, Optional<List<ObjectConfig>>> known = new ConcurrentHashMap<>();

    FirewallReads(ObjectCall<?> call) {
        this.call = call;
    }

    /** The items of a list, or a single object as a list of one. */
    static List<ObjectConfig> rows(JsonNode data) {
        return (data.isArray() ? data.valueStream() : Stream.of(data))
                .map(ObjectConfig::of)
                .toList();
    }

    /** Empty if there is no such alias, IP set or security group. */
    Optional<List<ObjectConfig>> find(ApiPath path) {
        return known.computeIfAbsent(
                path, unread -> call.find(ApiRequest.get("read " + path, path)).map(FirewallReads::rows));
    }

    /** Empty too if the login may not read it. */
    Optional<List<ObjectConfig>> findIfAllowed(ApiPath path) {
        try {
            return find(path);
        } catch (PveException.Refused refused) {
            if (refused.forbidden()) return Optional.empty();
            throw refused;
        }
    }

    /** One key of each row. */
    static List<String> column(List<ObjectConfig> rows, String key) {
        return rows.stream().flatMap(row -> Stream.ofNullable(row.get(key))).toList();
    }
}
