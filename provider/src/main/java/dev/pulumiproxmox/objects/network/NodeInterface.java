package dev.pulumiproxmox.objects.network;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.net.Cidr;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.settings.Spellings;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One interface of a node, with the keys of the API. */
record NodeInterface(String name, ObjectConfig config) {
    static final String PORTS = "bridge_ports";
    static final String VLAN_AWARE = "bridge_vlan_aware";
    static final String VLANS = "bridge_vids";
    static final String PARENT = "vlan-raw-device";
    static final String TAG = "vlan-id";

    /** The suffixes of the keys for IPv4 and for IPv6. */
    static final List<String> FAMILIES = List.of("", "6");

    private static final Pattern NAME_WITH_TAG = Pattern.compile("(?:(.+)\\.|vlan)(\\d+)");

    /** What follows from the other keys, or from the running system. */
    private static final String DERIVED = "iface|priority|active|exists|altnames|families|(address|netmask)6?";

    static NodeInterface of(JsonNode row) {
        Map<String, String> values = new TreeMap<>(ObjectConfig.of(row).values());
        values.keySet().removeIf(key -> key.matches(DERIVED));
        values.entrySet()
                .removeIf(entry ->
                        entry.getKey().matches("method6?") && entry.getValue().matches("static|manual"));
        values.computeIfPresent("comments", (key, text) -> text.stripTrailing());
        return new NodeInterface(row.path("iface").asText(), ObjectConfig.of(values)).asStored();
    }

    /** The keys that a name such as {@code eno1.30} or {@code vlan30} stands for. */
    static ObjectConfig impliedBy(String name) {
        Matcher parts = NAME_WITH_TAG.matcher(name);
        return parts.matches()
                ? ObjectConfig.EMPTY.with(PARENT, parts.group(1)).with(TAG, parts.group(2))
                : ObjectConfig.EMPTY;
    }

    /** As Proxmox would read it back. A switch that is off must be absent, since even a 0 makes a bridge VLAN-aware. */
    NodeInterface asStored() {
        Map<String, String> values = new TreeMap<>(config.values());
        values.remove("autostart", "0");
        values.remove(VLAN_AWARE, "0");
        values.put(PORTS, Spellings.sorted(config.words(PORTS)).replace(';', ' '));
        values.put(VLANS, values.containsKey(VLAN_AWARE) ? values.getOrDefault(VLANS, "2-4094") : "");
        if (type().equals("vlan")) values.putAll(impliedBy(name).values());
        if (type().equals("bridge")) {
            values.putIfAbsent("bridge_stp", "off");
            if ("off".equals(values.get("bridge_stp"))) values.putIfAbsent("bridge_fd", "0");
        }
        return new NodeInterface(name, ObjectConfig.of(values));
    }

    String type() {
        return config.values().getOrDefault("type", "");
    }

    List<String> ports() {
        return Stream.of(PORTS, "slaves", "ovs_ports", "ovs_bonds")
                .flatMap(key -> config.words(key).stream())
                .toList();
    }

    /** The interfaces that it is built on. */
    List<String> lower() {
        return Stream.concat(ports().stream(), config.words(PARENT).stream()).toList();
    }

    List<InetAddress> addresses() {
        return FAMILIES.stream()
                .flatMap(family -> config.words("cidr" + family).stream())
                .flatMap(cidr -> Cidr.parse(cidr).stream())
                .map(Cidr::address)
                .toList();
    }

    /** The lines that Proxmox writes for it in {@code /etc/network/interfaces}, in any order. */
    List<String> lines() {
        List<String> lines = new ArrayList<>();
        if (config.has("cidr") || !config.has("cidr6"))
            lines.add("iface " + name + " inet " + (config.has("cidr") ? "static" : "manual"));
        if (config.has("cidr6")) lines.add("iface " + name + " inet6 static");
        if (type().equals("bridge")) lines.add("bridge-ports " + config.values().getOrDefault(PORTS, "none"));
        config.values().forEach((key, value) -> {
            switch (key) {
                case "type", "method", "method6", PORTS -> {}
                case "autostart" -> lines.add("auto " + name);
                case "cidr", "cidr6" -> lines.add("address " + value);
                case "gateway", "gateway6" -> lines.add("gateway " + value);
                case VLAN_AWARE -> lines.add("bridge-vlan-aware yes");
                case "comments" -> value.lines().forEach(line -> lines.add("#" + line));
                case "options", "options6" -> value.lines().forEach(lines::add);
                default -> {
                    if (!impliedBy(name).has(key)) lines.add(key.replace('_', '-') + " " + value);
                }
            }
        });
        return lines;
    }
}
