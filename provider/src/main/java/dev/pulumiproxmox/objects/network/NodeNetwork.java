package dev.pulumiproxmox.objects.network;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import java.net.InetAddress;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A node's network at one instant.
 *
 * @param interfaces by name, with the staged changes, which is all that Proxmox shows
 */
record NodeNetwork(String node, Map<String, NodeInterface> interfaces, StagedChanges changes) {
    static NodeNetwork read(ObjectCall<?> call, String node) {
        JsonNode answer = call.cluster()
                .api()
                .getWithExtras(
                        call.context(),
                        ApiRequest.get("read the network of node " + node, ApiPath.node(node, "network")));
        Map<String, NodeInterface> interfaces = new TreeMap<>();
        answer.path("data").valueStream().map(NodeInterface::of).forEach(each -> interfaces.put(each.name(), each));
        return new NodeNetwork(
                node, interfaces, StagedChanges.parse(answer.path("changes").asText("")));
    }

    /** Whether all but one interface are as in an earlier reading. Any write makes Proxmox start the NICs of bonds at boot. */
    boolean differsOnlyIn(String name, NodeNetwork earlier) {
        return others(name).equals(earlier.others(name));
    }

    /** The interfaces that have a gateway or one of these addresses, and all that those are built on. */
    Set<String> carrying(Predicate<InetAddress> isVital) {
        Set<String> found = new HashSet<>();
        interfaces.values().stream()
                .filter(each -> each.config().has("gateway")
                        || each.config().has("gateway6")
                        || each.addresses().stream().anyMatch(isVital))
                .forEach(each -> addWithLower(each.name(), found));
        return found;
    }

    private void addWithLower(String name, Set<String> found) {
        if (found.add(name)) {
            interfaces
                    .getOrDefault(name, new NodeInterface(name, NodeInterface.impliedBy(name)))
                    .lower()
                    .forEach(lower -> addWithLower(lower, found));
        }
    }

    private Map<String, ObjectConfig> others(String name) {
        Set<String> inBonds = interfaces.values().stream()
                .flatMap(each -> each.config().words("slaves").stream())
                .collect(Collectors.toSet());
        return interfaces.values().stream()
                .filter(each -> !each.name().equals(name))
                .collect(Collectors.toMap(
                        NodeInterface::name,
                        each -> inBonds.contains(each.name()) ? each.config().with("autostart", null) : each.config()));
    }
}
