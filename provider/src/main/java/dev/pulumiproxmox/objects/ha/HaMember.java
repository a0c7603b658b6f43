package dev.pulumiproxmox.objects.ha;

import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.SharedRead;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A guest in the list of HA resources.
 *
 * @param sid such as {@code vm:100} or {@code ct:101}
 * @param group empty if it has none
 */
record HaMember(String sid, String group) {
    static final ApiPath PATH = ApiPath.of("cluster", "ha", "resources");

    /** By the guest's id. */
    static SharedRead<Map<String, HaMember>> all(Cluster cluster) {
        return cluster.shared(ApiRequest.get("list the HA resources", PATH), list -> list.valueStream()
                .map(entry -> new HaMember(
                        entry.path("sid").asText(), entry.path("group").asText()))
                .collect(Collectors.toMap(member -> idsIn(member.sid()), member -> member, (first, second) -> first)));
    }

    /** A list of sids as one of the guests' ids. */
    static String idsIn(String sids) {
        return sids.replaceAll("[a-z]+:", "");
    }
}
