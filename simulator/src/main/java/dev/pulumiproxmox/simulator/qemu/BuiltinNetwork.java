package dev.pulumiproxmox.simulator.qemu;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The network document of Proxmox's own cloud-init drive. A NIC that has no address settings is left out. */
record BuiltinNetwork(Map<String, String> config) {
    private record Address(boolean v6, String value, Optional<String> gateway) {
        boolean isStatic() {
            return value.contains("/");
        }

        String subnetType() {
            if (isStatic()) {
                return v6 ? "static6" : "static";
            }
            return value.equals("auto") ? "ipv6_slaac" : v6 ? "dhcp6" : "dhcp4";
        }
    }

    /** For NoCloud: cloud-init's version 1, which finds each NIC by its MAC. */
    String version1() {
        ObjectNode document = JsonNodeFactory.instance.objectNode().put("version", 1);
        ArrayNode entries = document.putArray("config");
        for (Nic nic : configured()) {
            ArrayNode subnets = entries.addObject()
                    .put("type", "physical")
                    .put("name", "eth" + nic.index())
                    .put("mac_address", nic.mac())
                    .putArray("subnets");
            for (Address address : addressesOf(nic)) {
                ObjectNode subnet = subnets.addObject().put("type", address.subnetType());
                if (address.isStatic()) {
                    subnet.put("address", address.value());
                    address.gateway().ifPresent(gateway -> subnet.put("gateway", gateway));
                }
            }
        }
        ObjectNode dns = entries.addObject().put("type", "nameserver");
        words("nameserver").forEach(dns.putArray("address")::add);
        words("searchdomain").forEach(dns.putArray("search")::add);
        return document.toString();
    }

    /** For ConfigDrive: Debian's interfaces file, which finds each NIC by its name alone. */
    String interfaces() {
        StringBuilder text = new StringBuilder("auto lo\niface lo inet loopback\n");
        Optional.ofNullable(config.get("nameserver")).ifPresent(it -> text.append("  dns_nameservers " + it + "\n"));
        Optional.ofNullable(config.get("searchdomain")).ifPresent(it -> text.append("  dns_search " + it + "\n"));
        for (Nic nic : configured()) {
            text.append("auto eth" + nic.index() + "\n");
            for (Address address : addressesOf(nic)) {
                text.append("iface eth" + nic.index() + (address.v6() ? " inet6 " : " inet "));
                text.append(address.isStatic() ? "static\n  address " : "").append(address.value() + "\n");
                address.gateway().ifPresent(gateway -> text.append("  gateway " + gateway + "\n"));
            }
        }
        return text.toString();
    }

    private List<Nic> configured() {
        return Nic.of(config).stream()
                .filter(nic -> !addressesOf(nic).isEmpty())
                .toList();
    }

    private List<Address> addressesOf(Nic nic) {
        Options ip = Options.parse(config.getOrDefault("ipconfig" + nic.index(), ""), "");
        return Stream.concat(
                        ip.get("ip").map(it -> new Address(false, it, ip.get("gw"))).stream(),
                        ip.get("ip6").map(it -> new Address(true, it, ip.get("gw6"))).stream())
                .toList();
    }

    private Stream<String> words(String key) {
        return Stream.of(config.getOrDefault(key, "").split("\\s+", -1)).filter(word -> !word.isEmpty());
    }
}
