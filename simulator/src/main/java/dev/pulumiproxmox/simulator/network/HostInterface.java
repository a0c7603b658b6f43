package dev.pulumiproxmox.simulator.network;

import dev.pulumiproxmox.simulator.core.Cidr;
import dev.pulumiproxmox.simulator.core.Json;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One interface of a node: its keys in the API, and its stanzas in {@code /etc/network/interfaces}. */
public final class HostInterface {
    static final Pattern DOTTED = Pattern.compile("(\\S+)\\.(\\d+)");
    static final Pattern NUMBERED_VLAN = Pattern.compile("vlan(\\d+)");

    /** The keys that the file spells with dashes. */
    private static final String RESPELLED = "bridge_\\w+|bond_\\w+";

    private static final String PRINTED_APART = "type|priority|autostart|(method|comments|address|netmask|gateway)6?";
    private static final String OF_A_BRIDGE = "bridge_(ports|stp|fd|vlan_aware|vids)|mtu";
    private static final String OF_A_BOND = "slaves|bond_(miimon|mode|xmit_hash_policy)|bond-primary|mtu";

    public final String name;
    final Map<String, String> values = new TreeMap<>();
    final List<String> families = new ArrayList<>();

    HostInterface(String name) {
        this.name = name;
    }

    /** The value of a key, or an empty text. */
    public String get(String key) {
        return values.getOrDefault(key, "");
    }

    public boolean is(String type) {
        return get("type").equals(type);
    }

    boolean isSet(String key) {
        return !get(key).matches("0?");
    }

    List<String> ports() {
        return Text.list(get("bridge_ports") + " " + get("slaves"));
    }

    /** The interface that a VLAN is on. */
    String parent() {
        Matcher dotted = DOTTED.matcher(name);
        return dotted.matches() ? dotted.group(1) : get("vlan-raw-device");
    }

    /** Takes one line of the stanza whose keys end in {@code suffix}. */
    void read(String line, String suffix) {
        if (line.startsWith("#")) {
            values.merge("comments", line.substring(1) + "\n", String::concat);
            return;
        }
        List<String> words = Text.split(line, ' ');
        String key = words.get(0).replace("bond-slaves", "slaves");
        key = key.matches("bridge-.*|bond-(?!primary).*") ? key.replace('-', '_') : key;
        String value = String.join(" ", words.subList(1, words.size()));
        switch (key) {
            case "address" -> {
                values.put("address" + suffix, Text.split(value, '/').get(0));
                values.put("netmask" + suffix, value.substring(value.indexOf('/') + 1));
            }
            case "gateway" -> values.put(key + suffix, value);
            case "bridge_ports", "slaves" ->
                values.put(key, value.equals("none") ? "" : String.join(" ", new TreeSet<>(Text.list(value))));
            case "bridge_vlan_aware" -> values.put(key, "1");
            default -> values.put(key, value);
        }
    }

    /** The file does not say what type an interface has, so it follows from its name and keys. */
    void inferType() {
        Matcher dotted = DOTTED.matcher(name);
        Matcher numbered = NUMBERED_VLAN.matcher(name);
        String type =
                name.equals("lo") ? "loopback" : name.matches("eth\\d+|(en|ib)[^:.]+|(nic|if)\\d+") ? "eth" : "unknown";
        if (values.containsKey("bridge_ports")) {
            type = "bridge";
        } else if (name.matches("bond\\d+")) {
            type = "bond";
        } else if (name.contains(":")) {
            type = "alias";
        } else if (!parent().isEmpty()) {
            type = "vlan";
            values.put("vlan-raw-device", parent());
            if (dotted.matches() || numbered.matches()) {
                values.put("vlan-id", dotted.matches() ? dotted.group(2) : numbered.group(1));
            }
        }
        values.put("type", type);
    }

    public Row row(boolean isActive) {
        Row row = new Row()
                .withAll(values)
                .with("families", List.copyOf(families))
                .with("active", isActive ? 1 : null);
        for (String suffix : List.of("", "6")) {
            row.putIfAbsent("method" + suffix, "manual");
            row.with("cidr" + suffix, isSet("address" + suffix) ? cidr(suffix) : null);
        }
        Stream.of("priority", "autostart", "bridge_vlan_aware")
                .filter(this::isSet)
                .forEach(key -> row.with(key, Integer.valueOf(get(key))));
        // It says whether the parent is a physical device, which none is here.
        return is("vlan") ? row.with("exists", Json.MAPPER.nullNode()) : row;
    }

    List<String> print() {
        var lines = new ArrayList<String>(isSet("autostart") ? List.of("auto " + name) : List.of());
        for (String family : families) {
            String suffix = family.substring("inet".length());
            boolean isFirst = family.equals(families.get(0));
            lines.add("iface " + name + " " + family + " " + get("method" + suffix));
            if (isSet("address" + suffix)) {
                lines.add("\taddress " + cidr(suffix));
            }
            if (isSet("gateway" + suffix)) {
                lines.add("\tgateway " + get("gateway" + suffix));
            }
            if (isFirst) {
                options()
                        .forEach((key, value) ->
                                lines.add("\t" + (key.matches(RESPELLED) ? key.replace('_', '-') : key) + " " + value));
            }
            String comments = (isFirst ? get("comments") : get("comments6")).replaceFirst("\n+$", "");
            if (!comments.matches("0?")) {
                Text.split(comments, '\n').forEach(line -> lines.add("#" + line));
            }
            lines.add("");
        }
        return lines;
    }

    private Map<String, String> options() {
        var options = new LinkedHashMap<String, String>();
        String ports = ports().isEmpty() ? "none" : String.join(" ", ports());
        String printed = PRINTED_APART;
        if (is("bridge")) {
            options.put("bridge_ports", ports);
            options.put("bridge_stp", "off");
            options.put("bridge_fd", "0");
            // Proxmox asks whether the key is there, so a value of 0 turns it on too.
            if (values.containsKey("bridge_vlan_aware")) {
                options.put("bridge_vlan_aware", "yes");
                options.put("bridge_vids", isSet("bridge_vids") ? get("bridge_vids") : "2-4094");
            }
            printed += "|" + OF_A_BRIDGE;
        } else if (is("bond")) {
            options.put("bond-slaves", ports);
            options.put("bond_miimon", "100");
            options.put("bond_mode", values.getOrDefault("bond_mode", "balance-rr"));
            copy(get("bond_mode").matches("balance-xor|802\\.3ad") ? "bond_xmit_hash_policy" : "", options);
            copy(get("bond_mode").equals("active-backup") ? "bond-primary" : "", options);
            printed += "|" + OF_A_BOND;
        } else if (is("vlan") && DOTTED.matcher(name).matches()) {
            printed += "|vlan-id|vlan-raw-device";
        } else if (is("vlan") && NUMBERED_VLAN.matcher(name).matches()) {
            printed += "|vlan-id";
        }
        copy("mtu", options);
        for (String key : values.keySet()) {
            copy(key.matches(printed) ? "" : key, options);
        }
        return options;
    }

    private void copy(String key, Map<String, String> options) {
        if (isSet(key)) {
            options.put(key, get(key));
        }
    }

    private String cidr(String suffix) {
        String mask = get("netmask" + suffix);
        return get("address" + suffix) + "/"
                + Cidr.parse(mask)
                        .map(bits -> String.valueOf(bits.address().bitCount()))
                        .orElse(mask);
    }
}
