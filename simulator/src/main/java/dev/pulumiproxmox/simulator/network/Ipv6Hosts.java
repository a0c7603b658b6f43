package dev.pulumiproxmox.simulator.network;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Cidr;
import java.util.Comparator;
import java.util.Map;

/** The IPv6 addresses that a node may have. The ranges and their names are those of Perl's Net::IP. */
final class Ipv6Hosts {
    private static final Map<String, String> TYPES = Map.ofEntries(
            Map.entry("::/128", "UNSPECIFIED"),
            Map.entry("::1/128", "LOOPBACK"),
            Map.entry("100::/64", "DISCARD"),
            Map.entry("2000::/3", "GLOBAL-UNICAST"),
            Map.entry("2001::/32", "TEREDO"),
            Map.entry("2001:2::/48", "BMWG"),
            Map.entry("2001:10::/28", "ORCHID"),
            Map.entry("2001:db8::/32", "DOCUMENTATION"),
            Map.entry("2002::/16", "6TO4"),
            Map.entry("fc00::/7", "UNIQUE-LOCAL-UNICAST"),
            Map.entry("fe80::/10", "LINK-LOCAL-UNICAST"),
            Map.entry("ff00::/8", "MULTICAST"));

    private Ipv6Hosts() {}

    static void check(String address) {
        String type = Cidr.parse(address).map(Ipv6Hosts::typeOf).orElse("RESERVED");
        if (!type.endsWith("-UNICAST")) {
            throw ApiError.badParameter(
                    "address", address + " with type '" + type + "', cannot be used as host IPv6 address.");
        }
    }

    private static String typeOf(Cidr host) {
        return TYPES.entrySet().stream()
                .map(type -> Map.entry(Cidr.parse(type.getKey()).orElseThrow(), type.getValue()))
                .filter(type -> host.address().xor(type.getKey().address()).bitLength()
                        <= 128 - type.getKey().prefix())
                .max(Comparator.comparing(type -> type.getKey().prefix()))
                .map(Map.Entry::getValue)
                .orElse("RESERVED");
    }
}
