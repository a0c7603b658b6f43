package dev.pulumiproxmox.simulator.network;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A node's interfaces. Every write goes to one staged file that all users share, until somebody applies or reverts it. */
public final class NodeNetwork {
    private static final List<String> SUFFIXES = List.of("", "6");

    private List<String> applied;
    private List<String> staged;
    private final Set<String> active = new HashSet<>();

    /** The network as the installer leaves it: the first bridge has the node's address and its one NIC. */
    public NodeNetwork(List<String> bridges, String address) {
        applied = new ArrayList<>(List.of("auto lo", "iface lo inet loopback", "", "iface eno1 inet manual", ""));
        for (String bridge : bridges) {
            applied.add("auto " + bridge);
            applied.addAll(
                    bridge.equals(bridges.get(0))
                            ? List.of(
                                    "iface " + bridge + " inet static",
                                    "\taddress " + address + "/24",
                                    "\tbridge-ports eno1")
                            : List.of("iface " + bridge + " inet manual", "\tbridge-ports none"));
            applied.addAll(List.of("\tbridge-stp off", "\tbridge-fd 0", ""));
        }
        applied.add(InterfacesFile.SOURCE);
        staged = applied;
        active.add("eno1");
        active.addAll(bridges);
    }

    /** Whether the interface is up, so that a guest can use it. */
    public boolean isActive(String name) {
        return active.contains(name);
    }

    /** The MTU that an interface was applied with. */
    public int mtu(String name) {
        HostInterface bridge = new InterfacesFile(applied).interfaces.get(name);
        return bridge == null || bridge.get("mtu").isEmpty() ? 1500 : Integer.parseInt(bridge.get("mtu"));
    }

    /** The interfaces with the staged changes. */
    public List<HostInterface> interfaces() {
        return new InterfacesFile(staged)
                .interfaces.values().stream()
                        .filter(each -> !each.is("loopback"))
                        .toList();
    }

    public HostInterface get(String name) {
        return existing(new InterfacesFile(staged), name);
    }

    /** The staged changes as a unified diff, or an empty text. */
    public String changes() {
        return staged.equals(applied)
                ? ""
                : "--- /etc/network/interfaces\n+++ /etc/network/interfaces.new\n"
                        + UnifiedDiff.between(applied, staged);
    }

    public void create(String name, Map<String, String> params) {
        var file = new InterfacesFile(staged);
        if (file.interfaces.putIfAbsent(name, new HostInterface(name)) != null) {
            throw ApiError.badParameter("iface", "interface already exists");
        }
        var values = new HashMap<>(params);
        values.remove("iface");
        values.computeIfPresent("bridge_vids", (key, ids) -> String.join(" ", Text.list(ids)));
        write(file, name, values);
    }

    public void update(String name, Map<String, String> params) {
        var file = new InterfacesFile(staged);
        var values = new HashMap<>(params);
        Set<String> keys = existing(file, name).values.keySet();
        for (String key : Text.list(values.remove("delete"))) {
            keys.removeAll(
                    key.matches("cidr6?")
                            ? List.of(key.replace("cidr", "address"), key.replace("cidr", "netmask"))
                            : List.of(key));
        }
        write(file, name, values);
    }

    /** Nothing checks whether a guest uses it. */
    public void delete(String name) {
        var file = new InterfacesFile(staged);
        file.interfaces.remove(existing(file, name).name);
        staged = file.print();
    }

    public void revert() {
        staged = applied;
    }

    public void apply() {
        applied = staged;
    }

    /** Brings up the interfaces that start at boot and those that they are built on, and takes down all others. */
    public void reload() {
        var file = new InterfacesFile(applied);
        active.clear();
        file.interfaces.values().stream()
                .filter(each -> each.isSet("autostart"))
                .forEach(each -> bringUp(file, each.name));
    }

    private void bringUp(InterfacesFile file, String name) {
        HostInterface each = file.interfaces.get(name);
        if (each != null && active.add(name)) {
            Stream.concat(each.ports().stream(), Stream.of(each.parent())).forEach(lower -> bringUp(file, lower));
        }
    }

    /** The families and methods follow from the addresses in this request alone. */
    private void write(InterfacesFile file, String name, Map<String, String> values) {
        ApiError.failIf(
                values.getOrDefault("type", "").startsWith("OVS"),
                "Open VSwitch is not installed (need package 'openvswitch-switch')");
        HostInterface edited = existing(file, name);
        file.interfaces.values().stream()
                .filter(other -> !other.name.equals(name))
                .forEach(other -> refuseSharing(values, other));
        edited.families.clear();
        for (String suffix : SUFFIXES) {
            splitCidr(values, suffix);
            boolean hasAddress = values.containsKey("address" + suffix);
            values.put("method" + suffix, hasAddress ? "static" : "manual");
            if (hasAddress) {
                edited.families.add("inet" + suffix);
            }
        }
        if (values.containsKey("address6")) {
            Ipv6Hosts.check(values.get("address6"));
        }
        if (edited.families.isEmpty()) {
            edited.families.add("inet");
        }
        edited.values.putAll(values);
        staged = file.print();
    }

    private static void refuseSharing(Map<String, String> values, HostInterface other) {
        for (String suffix : SUFFIXES) {
            if (values.containsKey("gateway" + suffix) && other.isSet("gateway" + suffix)) {
                throw ApiError.badParameter(
                        "gateway" + suffix,
                        "Default %sgateway already exists on interface '%s'."
                                .formatted(suffix.isEmpty() ? "" : "ipv6 ", other.name));
            }
        }
        for (String key : List.of("bridge_ports", "slaves")) {
            for (String port : Text.list(values.get(key))) {
                if (other.ports().contains(port)) {
                    throw ApiError.badParameter(key, port + " is already used on interface '" + other.name + "'.");
                }
            }
        }
    }

    private static void splitCidr(Map<String, String> values, String suffix) {
        String cidr = values.remove("cidr" + suffix);
        if (cidr != null) {
            if (values.put("address" + suffix, Text.split(cidr, '/').get(0)) != null) {
                throw ApiError.badParameter("address" + suffix, "address" + suffix + " conflicts with cidr" + suffix);
            }
            values.put("netmask" + suffix, Text.split(cidr, '/').get(1));
        }
    }

    private static HostInterface existing(InterfacesFile file, String name) {
        return Optional.ofNullable(file.interfaces.get(name))
                .orElseThrow(() -> ApiError.badParameter("iface", "interface does not exist"));
    }
}
