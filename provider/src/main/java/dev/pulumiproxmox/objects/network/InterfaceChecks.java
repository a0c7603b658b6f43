package dev.pulumiproxmox.objects.network;

import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.NodeAddress;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what Proxmox would refuse in a change to an interface, and what could cut the node off. */
record InterfaceChecks(ObjectCall<?> call, InterfaceChange change, NodeNetwork network) {
    private static final int USUAL_MTU = 1500;

    void run() {
        if (change.isEmpty()) return;
        NodeInterface before = change.before();
        NodeInterface after = change.after();
        List<String> newLower = after == null
                ? List.of()
                : after.lower().stream()
                        .filter(name -> before == null || !before.lower().contains(name))
                        .toList();
        checkLockout(
                after == null
                        ? List.of()
                        : newLower.stream().filter(after.ports()::contains).toList());
        if (after == null) return;
        if (after.config().has("method") || after.config().has("method6")) {
            error(
                    PropertyPath.ROOT,
                    "The " + call.name()
                            + " gets its address automatically, which any edit through Proxmox's API turns off",
                    "Edit /etc/network/interfaces on the node");
        }
        Map<String, NodeInterface> others = NetworkWriter.of(call).asPlanned(network);
        others.remove(change.name());
        PropertyPath path = PropertyPath.of(
                after.type().equals("bridge")
                        ? "ports"
                        : NodeInterface.impliedBy(after.name()).has(NodeInterface.PARENT) ? "name" : "parent");
        newLower.forEach(name -> checkExists(path, name, others));
        others.values().forEach(other -> checkBeside(after, other));
        checkAddresses(after);
    }

    private void checkLockout(List<String> newPorts) {
        if (new Value.Bool(true).equals(call.inputs().at(PropertyPath.of("allowLockout")))) return;
        Optional<List<NodeAddress>> nodes = NodeAddress.all(call.cluster()).ifAllowed(call.context());
        nodes.orElse(List.of()).forEach(this::checkAddressOf);
        Set<InetAddress> vital = Stream.concat(
                        call.cluster().api().endpointAddress().stream(),
                        nodes.orElse(List.of()).stream()
                                .filter(node -> node.name().equals(change.node()))
                                .flatMap(node -> node.address().stream()))
                .collect(Collectors.toSet());
        Map<String, NodeInterface> applied = new TreeMap<>(network.interfaces());
        applied.compute(change.name(), (name, staged) -> change.before());
        Set<String> carrying = new NodeNetwork(change.node(), applied, network.changes())
                .carrying(address -> nodes.isEmpty() || vital.contains(address));
        Stream.concat(Stream.ofNullable(change.before()).map(NodeInterface::name), newPorts.stream())
                .filter(carrying::contains)
                .findFirst()
                .ifPresent(name -> error(
                        PropertyPath.ROOT,
                        "Interface %s carries the address or the gateway of node %s, so this change could cut the node off"
                                .formatted(name, change.node()),
                        (change.after() == null
                                        ? "To delete it, set allowLockout: true in a run of its own first. To keep it, set the retainOnDelete option"
                                        : "If you can reach the node in another way, set allowLockout: true")
                                + (nodes.isEmpty()
                                        ? ". Without Sys.Audit on /, every address counts as the node's"
                                        : "")));
    }

    /** A node that takes another's address no longer reaches that node. */
    private void checkAddressOf(NodeAddress node) {
        NodeInterface before = change.before();
        NodeInterface after = change.after();
        if (after == null || node.name().equals(change.node())) return;
        node.address()
                .filter(address -> after.addresses().contains(address)
                        && (before == null || !before.addresses().contains(address)))
                .ifPresent(address -> error(
                        PropertyPath.of(address instanceof Inet4Address ? "ipv4" : "ipv6"),
                        "it is the address of node " + node.name() + ", so this change could cut that node off",
                        "Give each node an address of its own. To move the address, set allowLockout: true"));
    }

    /** A port such as {@code eno1.30} needs no interface of its own. */
    private void checkExists(PropertyPath path, String name, Map<String, NodeInterface> others) {
        String needed = others.containsKey(name)
                ? name
                : Objects.requireNonNullElse(NodeInterface.impliedBy(name).get(NodeInterface.PARENT), name);
        String id = change.node() + "/" + needed;
        boolean exists = network.interfaces().containsKey(needed)
                || call.preflight()
                        .willMake(ObjectName.bridge(change.node(), needed), new ObjectName(VlanApi.KIND, id));
        if (!exists)
            error(
                    path,
                    "node %s has no interface \"%s\"".formatted(change.node(), needed),
                    Preflight.hint(needed, others.keySet()));
    }

    private void checkBeside(NodeInterface after, NodeInterface other) {
        for (String port : after.ports()) {
            if (other.ports().contains(port)) refuseShared("ports", port + " is a port of " + other.name(), other);
        }
        for (String family : NodeInterface.FAMILIES) {
            if (after.config().has("gateway" + family) && other.config().has("gateway" + family)) {
                refuseShared(
                        family.isEmpty() ? "gateway4" : "gateway6",
                        "a node has one default gateway, and " + other.name() + " has it",
                        other);
            }
        }
        if (after.ports().contains(other.name()) && !other.addresses().isEmpty()) {
            error(
                    PropertyPath.of("ports"),
                    other.name() + " has an address, which a port cannot have",
                    "Move the address to the bridge");
        }
        if (!Collections.disjoint(after.addresses(), other.addresses()))
            refuseShared(after.config().has("cidr") ? "ipv4" : "ipv6", other.name() + " has that address", other);
        if (after.lower().contains(other.name())) checkMtu(other, after);
        if (other.lower().contains(after.name()) && after.config().has("mtu") && !mayChangeToo(other))
            checkMtu(after, other);
    }

    private boolean mayChangeToo(NodeInterface other) {
        return Stream.of("bridge", VlanApi.KIND)
                .anyMatch(kind -> !call.otherDeclarations(new ObjectName(kind, change.node() + "/" + other.name()))
                        .isEmpty());
    }

    private void checkMtu(NodeInterface lower, NodeInterface upper) {
        if (upper.config().has("mtu")
                && mtuOf(upper) > mtuOf(lower)
                && (lower.config().has("mtu") || !lower.type().equals("bond"))) {
            error(
                    PropertyPath.of("mtu"),
                    "%s would have a larger MTU than %s below it, which has %d"
                            .formatted(upper.name(), lower.name(), mtuOf(lower)),
                    "Raise that one first, or lower this");
        }
    }

    private static int mtuOf(NodeInterface each) {
        return Integer.parseInt(each.config().values().getOrDefault("mtu", String.valueOf(USUAL_MTU)));
    }

    /** A preview is not told whether a replacement deletes first. */
    private void refuseShared(String property, String cause, NodeInterface other) {
        if (call.predecessor()
                .filter(old -> old.id().equals(change.node() + "/" + other.name()))
                .isPresent()) {
            call.preflight()
                    .problems()
                    .warning(PropertyPath.of(property), cause, "The replacement needs the deleteBeforeReplace option");
        } else {
            error(PropertyPath.of(property), cause, "Take it off there first");
        }
    }

    /** Proxmox drops a gateway that has no address beside it. */
    private void checkAddresses(NodeInterface after) {
        for (String family : NodeInterface.FAMILIES) {
            String version = family.isEmpty() ? "4" : "6";
            if (after.config().has("gateway" + family)
                    && !after.config().has("cidr" + family)
                    && !call.inputs().isUnknown(PropertyPath.of("ipv" + version))) {
                error(PropertyPath.of("gateway" + version), "a gateway needs an address", "Add ipv" + version);
            }
        }
    }

    private void error(PropertyPath path, String cause, String fix) {
        call.preflight().problems().error(path, cause, fix);
    }
}
