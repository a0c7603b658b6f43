package dev.pulumiproxmox.simulator.guest;

import static java.util.Objects.requireNonNull;

import dev.pulumiproxmox.simulator.core.Cidr;
import dev.pulumiproxmox.simulator.schema.ContainerKeys;
import dev.pulumiproxmox.simulator.schema.DeviceSchemas;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The interfaces of a made-up guest: loopback, then one for each NIC. */
final class MadeUpNetwork {
    private MadeUpNetwork() {}

    /** Each NIC has what its {@code ipconfig} declares, or else addresses that follow from its MAC. */
    static List<NetworkInterface> of(Machine machine) {
        if (machine.isContainer()) {
            return interfaces(machine, (index, mac) -> containerAddresses(nic(machine, index), mac));
        }
        return interfaces(machine, (index, mac) -> {
            var declared = DeviceSchemas.IPCONFIG.parse(machine.config().getOrDefault("ipconfig" + index, ""));
            declared.values().removeIf(value -> !value.contains("/"));
            return List.of(
                    declared.getOrDefault("ip", NetworkInterface.madeUpIpv4(mac) + "/8"),
                    declared.getOrDefault("ip6", NetworkInterface.madeUpIpv6(mac) + "/64"));
        });
    }

    static List<NetworkInterface> withFirstNic(Machine machine, List<String> addresses) {
        int first = nics(machine).findFirst().orElse(0);
        return interfaces(machine, (index, mac) -> index == first ? addresses : List.of());
    }

    private static List<NetworkInterface> interfaces(
            Machine machine, BiFunction<Integer, String, List<String>> addressesOf) {
        var interfaces = new ArrayList<>(List.of(NetworkInterface.LOOPBACK));
        nics(machine).forEach(index -> {
            var nic = nic(machine, index);
            String mac = requireNonNull(nic.get(machine.isContainer() ? "hwaddr" : "macaddr"));
            var addresses = new ArrayList<String>();
            if (!"1".equals(nic.get("link_down"))) {
                addresses.addAll(addressesOf.apply(index, mac));
                addresses.add(NetworkInterface.linkLocal(mac));
            }
            interfaces.add(new NetworkInterface(nic.getOrDefault("name", "eth" + index), mac, addresses));
        });
        return interfaces;
    }

    /** A container has an address only where its NIC declares one, or asks for one. */
    private static List<String> containerAddresses(Map<String, String> nic, String mac) {
        String v4 = nic.getOrDefault("ip", "").replace("dhcp", NetworkInterface.madeUpIpv4(mac) + "/8");
        String v6 = nic.getOrDefault("ip6", "").replaceFirst("dhcp|auto", NetworkInterface.madeUpIpv6(mac) + "/64");
        return Stream.of(v4, v6.contains("/") ? shortest(v6) : "")
                .filter(address -> address.contains("/"))
                .toList();
    }

    /** An IPv6 address as the kernel prints it: in lower case, and without its longest run of zeros. */
    private static String shortest(String cidr) {
        Cidr parsed = Cidr.parse(cidr).orElseThrow();
        return new Cidr(6, parsed.address(), 128).printNetwork().replace("/128", "/" + parsed.prefix());
    }

    private static Map<String, String> nic(Machine machine, int index) {
        return (machine.isContainer() ? ContainerKeys.NET : DeviceSchemas.NET)
                .parse(machine.config().getOrDefault("net" + index, ""));
    }

    private static IntStream nics(Machine machine) {
        return IntStream.range(0, 32).filter(index -> machine.config().containsKey("net" + index));
    }
}
