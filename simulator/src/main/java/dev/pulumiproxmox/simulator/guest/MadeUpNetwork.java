package dev.pulumiproxmox.simulator.guest;

import static java.util.Objects.requireNonNull;

import dev.pulumiproxmox.simulator.schema.DeviceSchemas;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** The interfaces of a made-up guest: loopback, then one for each NIC. */
final class MadeUpNetwork {
    private MadeUpNetwork() {}

    /** Each NIC has what its {@code ipconfig} declares, or else addresses that follow from its MAC. */
    static List<NetworkInterface> of(Machine machine) {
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
            var nic = DeviceSchemas.NET.parse(machine.config().getOrDefault("net" + index, ""));
            String mac = requireNonNull(nic.get("macaddr"));
            var addresses = new ArrayList<String>();
            if (!"1".equals(nic.get("link_down"))) {
                addresses.addAll(addressesOf.apply(index, mac));
                addresses.add(NetworkInterface.linkLocal(mac));
            }
            interfaces.add(new NetworkInterface("eth" + index, mac, addresses));
        });
        return interfaces;
    }

    private static IntStream nics(Machine machine) {
        return IntStream.range(0, 32).filter(index -> machine.config().containsKey("net" + index));
    }
}
