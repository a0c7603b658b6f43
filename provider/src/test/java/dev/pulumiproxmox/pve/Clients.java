package dev.pulumiproxmox.pve;

import com.sun.net.httpserver.HttpServer;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Clients of a test's own loopback server, which log in with a token. */
final class Clients {
    private Clients() {}

    static PveApi of(HttpServer server) {
        return of(URI.create("http://127.0.0.1:" + server.getAddress().getPort()), Map.of(), 4);
    }

    static PveApi of(URI endpoint, Map<String, String> headers, int maxTasksPerNode) {
        return new Cluster(new ClientSettings(
                        List.of(endpoint),
                        new Credentials.Token("a@pve!b", "s3cret"),
                        new Trust(Set.of(), List.of(), false),
                        headers,
                        Proxies.NONE,
                        maxTasksPerNode))
                .api();
    }
}
