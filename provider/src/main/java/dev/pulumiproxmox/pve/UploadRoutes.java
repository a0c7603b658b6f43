package dev.pulumiproxmox.pve;

import java.net.URI;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the route of an upload. A node forwards an upload for another node over SSH, and Proxmox drops it without an
 * answer if that takes more than 5 s to set up, as it often does on a busy cluster. So wherever possible an upload goes
 * straight to a node that has the storage.
 */
final class UploadRoutes {
    /** The API's name for whichever node takes the request. */
    private static final String OWN_NODE = "localhost";

    /**
     * One way to send an upload.
     *
     * @param node the node in the request's path
     * @param endpoint null for the one that the run is using
     */
    record Route(String node, @Nullable URI endpoint) {}

    private final Cluster cluster;
    private final List<URI> endpoints;
    private final Map<URI, SharedRead<String>> nodeAt = new ConcurrentHashMap<>();
    private final Map<String, Route> lastGood = new ConcurrentHashMap<>();

    UploadRoutes(Cluster cluster, List<URI> endpoints) {
        this.cluster = cluster;
        this.endpoints = endpoints;
    }

    /** The routes to try, best first. One of them is always through the endpoint that the run is using. */
    List<Route> to(CallContext context, String node, String storage) {
        if (isShared(context, node, storage) && isShared(context, OWN_NODE, storage)) {
            return List.of(new Route(OWN_NODE, null));
        }
        var usual = new Route(node, null);
        if (endpoints.size() == 1) return List.of(usual);
        Set<Route> routes = new LinkedHashSet<>(List.of(lastGood.getOrDefault(node, usual), usual));
        for (URI endpoint : endpoints) {
            String there = nodeAt(context, endpoint);
            if (there.equals(node)) return List.of(new Route(node, endpoint), usual);
            if (there.isEmpty()) routes.add(new Route(node, endpoint));
        }
        return List.copyOf(routes);
    }

    void worked(Route route) {
        lastGood.put(route.node(), route);
    }

    private boolean isShared(CallContext context, String node, String name) {
        Listed.Storage storage = cluster.storages(node).get(context).get(name);
        return storage != null && storage.shared() && storage.active();
    }

    /** Empty if the endpoint is down, or the login lacks Sys.Audit on {@code /}. */
    private String nodeAt(CallContext context, URI endpoint) {
        ApiRequest request = ApiRequest.get("ask which node " + endpoint + " is", ApiPath.of("cluster", "status"))
                .through(endpoint);
        return nodeAt.computeIfAbsent(
                        endpoint,
                        key -> new SharedRead<>("Proxmox to " + request.purpose(), reader -> {
                            try {
                                return cluster.api()
                                        .get(reader, request)
                                        .valueStream()
                                        .filter(entry -> entry.path("local").asInt() == 1)
                                        .map(entry -> entry.path("name").asText())
                                        .findFirst()
                                        .orElse("");
                            } catch (PveException.Refused | PveException.Unreachable untold) {
                                return "";
                            }
                        }))
                .get(context);
    }
}
