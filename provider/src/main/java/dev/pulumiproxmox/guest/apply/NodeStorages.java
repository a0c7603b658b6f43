package dev.pulumiproxmox.guest.apply;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.Listed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the storages of the node that a guest is on, and of the one that it is going to. */
public final class NodeStorages {
    private NodeStorages() {}

    /** By node and then by name. It fails if the guest cannot go to the target. */
    public static Map<String, Map<String, Listed.Storage>> read(
            Cluster cluster, CallContext context, LiveGuest<?> guest, String target) {
        Map<String, Listed.Node> nodes = cluster.nodes().get(context);
        if (!nodes.containsKey(target)) {
            throw new UserError(
                    PropertyPath.of("node"),
                    "the cluster has no node \"" + target + "\"",
                    Preflight.hint(target, nodes.keySet()));
        } else if (!target.equals(guest.node()) && !nodes.get(target).online()) {
            throw new UserError(
                    PropertyPath.of("node"), "node " + target + " is offline", "Bring it back, or choose another");
        }
        Map<String, Map<String, Listed.Storage>> storages = new HashMap<>();
        for (String node : List.of(guest.node(), target)) {
            storages.put(node, cluster.storages(node).get(context));
        }
        return storages;
    }
}
