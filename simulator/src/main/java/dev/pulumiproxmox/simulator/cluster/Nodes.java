package dev.pulumiproxmox.simulator.cluster;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.network.NodeNetwork;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The members of the cluster, and which of them are up. */
public final class Nodes {
    private final Map<String, NodeSpec> specs;
    private final Map<String, NodeNetwork> networks = new HashMap<>();
    private final Set<String> down = ConcurrentHashMap.newKeySet();

    Nodes(Map<String, NodeSpec> specs) {
        this.specs = new LinkedHashMap<>(specs);
    }

    public List<String> names() {
        return List.copyOf(specs.keySet());
    }

    public NodeSpec get(String name) {
        return Optional.ofNullable(specs.get(name))
                .orElseThrow(() -> ApiError.failure("no such cluster node '" + name + "'"));
    }

    public int number(String name) {
        return names().indexOf(name) + 1;
    }

    public String address(String name) {
        return "192.0.2." + (10 + number(name));
    }

    public NodeNetwork network(String name) {
        return networks.computeIfAbsent(name, node -> new NodeNetwork(get(node).bridges(), address(node)));
    }

    public boolean isUp(String name) {
        return !down.contains(name);
    }

    public void setUp(String name, boolean up) {
        if (up) {
            down.remove(name);
        } else {
            down.add(get(name).name());
        }
    }

    /** Fails as the proxy does when it cannot pass a request on to a node. */
    public void reach(String name) {
        ApiError.failIf(
                !specs.containsKey(name),
                "hostname lookup '%1$s' failed - failed to get address info for: %1$s: Temporary failure in name resolution"
                        .formatted(name));
        if (!isUp(name)) {
            throw new ApiError(595, "No route to host", Map.of());
        }
    }
}
