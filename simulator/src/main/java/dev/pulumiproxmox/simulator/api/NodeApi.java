package dev.pulumiproxmox.simulator.api;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.NodeSpec;
import dev.pulumiproxmox.simulator.cluster.Settings;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.http.Tls;
import java.util.List;

/** Nodes, with their certificates. */
final class NodeApi {
    private NodeApi() {}

    static void register(Router router) {
        router.on("GET", "/nodes").returns(call -> {
            call.cluster().statistics.catchUp(call.cluster());
            return call.cluster().nodes.names().stream()
                    .map(node -> row(call, node).with("ssl_fingerprint", Tls.SHARED.fingerprint()))
                    .toList();
        });
        router.on("GET", Router.NODE + "/version")
                .returns(call -> call.cluster().settings.release.describe());
        router.on("GET", Router.NODE + "/status")
                .needs(Router.NODE, "Sys.Audit")
                .returns(NodeApi::status);
        router.on("GET", Router.NODE + "/dns").needs(Router.NODE, "Sys.Audit").returns(NodeApi::dns);
        router.on("GET", Router.NODE + "/certificates/info").returns(NodeApi::certificates);
    }

    /** The row of a node. Its CPU and memory figures need Sys.Audit on the node. */
    static Row row(Call call, String node) {
        Cluster cluster = call.cluster();
        NodeSpec spec = cluster.nodes.get(node);
        var row = Row.of("id", "node/" + node).with("type", "node").with("node", node);
        if (!cluster.nodes.isUp(node)) {
            return row.with("status", "offline");
        }
        row.with("status", "online").with("level", "");
        return call.caller().has("/nodes/" + node, "Sys.Audit")
                ? row.with("maxcpu", spec.cpus())
                        .with("maxmem", spec.memoryMb() * Sizes.MIB)
                        .with("mem", cluster.statistics.usedMemory(spec))
                        .with("maxdisk", 100 * Sizes.GIB)
                        .withZeros("cpu disk uptime")
                : row;
    }

    private static Row status(Call call) {
        NodeSpec spec = call.cluster().nodes.get(call.node());
        call.cluster().statistics.catchUp(call.cluster());
        long total = spec.memoryMb() * Sizes.MIB;
        long used = call.cluster().statistics.usedMemory(spec);
        return Row.of("memory", Row.of("total", total).with("used", used).with("free", total - used))
                .with(
                        "cpuinfo",
                        Row.of("cpus", spec.cpus()).with("cores", spec.cpus()).with("sockets", 1))
                .withZeros("cpu uptime");
    }

    private static List<Row> certificates(Call call) {
        String authority = "/CN=Proxmox Virtual Environment/O=PVE Cluster Manager CA";
        return List.of(
                Row.of("filename", "pve-root-ca.pem")
                        .with("fingerprint", call.cluster().caFingerprint)
                        .with("subject", authority)
                        .with("issuer", authority)
                        .with("san", List.of()),
                Row.of("filename", "pve-ssl.pem")
                        .with("fingerprint", Tls.SHARED.fingerprint())
                        .with("subject", "/OU=PVE Cluster Node/O=Proxmox Virtual Environment/CN=" + call.node())
                        .with("issuer", authority)
                        .with("san", List.of("127.0.0.1", "localhost")));
    }

    private static Row dns(Call call) {
        Settings settings = call.cluster().settings;
        var row = Row.of("search", settings.searchDomain.isEmpty() ? null : settings.searchDomain);
        for (int i = 0; i < settings.dnsServers.size(); i++) {
            row.with("dns" + (i + 1), settings.dnsServers.get(i));
        }
        return row;
    }
}
