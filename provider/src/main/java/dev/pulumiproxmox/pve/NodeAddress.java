package dev.pulumiproxmox.pve;

import dev.pulumiproxmox.net.IpAddresses;
import java.net.InetAddress;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A node that is online, and the address at which the others reach it.
 *
 * @param isEndpoint whether it is the node that takes our requests
 */
public record NodeAddress(String name, Optional<InetAddress> address, boolean isEndpoint) {
    /** The endpoint comes first. Reading them needs Sys.Audit on {@code /}. */
    public static SharedRead<List<NodeAddress>> all(Cluster cluster) {
        return cluster.shared(
                ApiRequest.get("read the addresses of the nodes", ApiPath.of("cluster", "status")),
                list -> list.valueStream()
                        .filter(row -> row.path("type").asText().equals("node")
                                && row.path("online").asBoolean())
                        .map(row -> new NodeAddress(
                                row.path("name").asText(),
                                IpAddresses.parse(row.path("ip").asText()),
                                row.path("local").asBoolean()))
                        .sorted(Comparator.comparing(node -> !node.isEndpoint()))
                        .toList());
    }
}
