package dev.pulumiproxmox.objects.network;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.net.Cidr;
import dev.pulumiproxmox.net.IpAddresses;
import dev.pulumiproxmox.objects.Intent;
import dev.pulumiproxmox.objects.ObjectApi;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.PveException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What bridges and VLANs share. The object is the interface as it is applied, whatever is staged. */
abstract class InterfaceApi<A extends Record> implements ObjectApi<A> {
    /** The prefix of the notes that hold the interface as it was last known to be applied. */
    private static final String APPLIED = "applied.";

    private static final String BRIDGES = "/sdn/zones/localnetwork";
    private static final int SHORTEST_PREFIX = 8;

    private final String interfaceType;

    /** Serves the interfaces that have this {@code type} in the API. */
    InterfaceApi(String interfaceType) {
        this.interfaceType = interfaceType;
    }

    /** {@link NetworkWriter} has the lock of the node, which it must be able to give up while it waits. */
    @Override
    public String lock(A args) {
        return "interface " + id(args);
    }

    @Override
    public void check(Props<A> inputs, Problems problems) {
        for (String version : List.of("4", "6")) {
            PropertyPath address = PropertyPath.of("ipv" + version);
            if (inputs.at(address) instanceof Value.Text text
                    && Cidr.parse(text.value())
                            .filter(cidr -> cidr.prefix() >= SHORTEST_PREFIX && !cidr.isReserved())
                            .isEmpty()) {
                problems.error(
                        address,
                        "it is not the address of a host with a prefix of 8 or more",
                        "Give the node's own address in that network");
            }
            PropertyPath gateway = PropertyPath.of("gateway" + version);
            if (inputs.at(gateway) instanceof Value.Text text
                    && IpAddresses.parse(text.value()).isEmpty()) {
                problems.error(gateway, "it is not an IP address", "Give the router's address");
            }
        }
    }

    @Override
    public ObjectConfig adjust(A args, Intent intent, ObjectConfig target) {
        return new NodeInterface(InterfaceChange.nameIn(id(args)), target.with("type", interfaceType))
                .asStored()
                .config();
    }

    @Override
    public Optional<ObjectConfig> read(ObjectCall<A> call) {
        String node = InterfaceChange.nodeIn(call.id());
        String name = InterfaceChange.nameIn(call.id());
        if (!call.cluster().nodes().get(call.context()).containsKey(node)) return Optional.empty();
        if (interfaceType.equals("bridge") && !call.preflight().permissions().maySeeBridge(name)) {
            throw new PveException.Refused("read the " + call.name(), 403, "the login lacks SDN.Audit on " + BRIDGES);
        }
        Optional<NodeInterface> applied = applied(call, NetworkWriter.read(call, node), name);
        if (applied.isPresent() && !applied.get().type().equals(interfaceType)) {
            throw new UserError("Interface %s of node %s is of the type %s, not %s. Choose another name."
                    .formatted(name, node, applied.get().type(), interfaceType));
        }
        call.notes().keySet().removeIf(key -> key.startsWith(APPLIED));
        applied.ifPresent(found ->
                found.config().values().forEach((key, value) -> call.notes().put(APPLIED + key, value)));
        return applied.map(NodeInterface::config);
    }

    private static Optional<NodeInterface> applied(ObjectCall<?> call, NodeNetwork network, String name) {
        NodeInterface staged = network.interfaces().get(name);
        Map<String, String> known = call.notes().entrySet().stream()
                .filter(note -> note.getKey().startsWith(APPLIED))
                .collect(Collectors.toMap(note -> note.getKey().substring(APPLIED.length()), Map.Entry::getValue));
        if (known.isEmpty()) return Optional.ofNullable(network.changes().create(name) ? null : staged);
        NodeInterface last = new NodeInterface(name, ObjectConfig.of(known));
        return Optional.ofNullable(network.changes().touch(last, staged) ? last : staged);
    }

    @Override
    public void preflight(ObjectCall<A> call, ObjectChange change) {
        InterfaceChange planned = InterfaceChange.of(call, change.before(), change.after());
        Preflight preflight = call.preflight();
        if (!preflight.node(PropertyPath.of("node"), planned.node())) return;
        preflight.need("/nodes/" + planned.node(), "Sys.Modify");
        // Proxmox leaves the bridges that the login may not see out of the list, and with them what others stage there.
        preflight.needAny(BRIDGES, "SDN.Audit", "SDN.Use");
        if (preflight.obstacles() == 0)
            new InterfaceChecks(call, planned, NetworkWriter.of(call).preflight(call, planned)).run();
    }

    @Override
    public void create(ObjectCall<A> call, ObjectConfig target) {
        NetworkWriter.of(call).write(call, InterfaceChange.of(call, null, target));
    }

    @Override
    public void update(ObjectCall<A> call, ObjectConfig live, ObjectConfig target) {
        NetworkWriter.of(call).write(call, InterfaceChange.of(call, live, target));
    }

    /** The run that created it may have ended because its reload failed. */
    @Override
    public void resumed(ObjectCall<A> call) {
        call.notes().put(NetworkWriter.NEEDS_RELOAD, "1");
    }

    @Override
    public void finish(ObjectCall<A> call) {
        if (call.notes().containsKey(NetworkWriter.NEEDS_RELOAD))
            read(call).ifPresent(live -> update(call, live, live));
    }

    @Override
    public void delete(ObjectCall<A> call, ObjectConfig live) {
        NetworkWriter.of(call).write(call, InterfaceChange.of(call, live, null));
    }

    @Override
    public List<String> users(ObjectCall<A> call) {
        String name = InterfaceChange.nameIn(call.id());
        return NetworkWriter.read(call, InterfaceChange.nodeIn(call.id())).interfaces().values().stream()
                .filter(other ->
                        other.lower().stream().anyMatch(lower -> lower.equals(name) || lower.startsWith(name + ".")))
                .map(other -> "the interface " + other.name())
                .toList();
    }
}
