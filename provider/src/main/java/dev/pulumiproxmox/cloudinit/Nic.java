package dev.pulumiproxmox.cloudinit;

import dev.pulumiproxmox.net.Cidr;
import dev.pulumiproxmox.net.IpAddresses;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One interface of the guest, in canonical spelling. */
record Nic(String slot, @Nullable String mac, List<Subnet> subnets) {
    private static final Comparator<String> SLOT_ORDER =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    /** @param address a CIDR, {@code dhcp} or {@code auto} */
    record Subnet(boolean ipv6, String address, @Nullable String gateway) {
        static final Subnet DHCP = new Subnet(false, "dhcp", null);
        static final Subnet DHCP6 = new Subnet(true, "dhcp", null);

        Optional<Cidr> cidr() {
            return Cidr.parse(address);
        }
    }

    static List<Nic> declared(Map<String, GuestNetwork> networks, Map<String, String> macsBySlot) {
        return networks.entrySet().stream()
                .filter(entry -> entry.getValue() != null)
                .sorted(Map.Entry.comparingByKey(SLOT_ORDER))
                .map(entry -> of(entry.getKey(), entry.getValue(), macsBySlot))
                .toList();
    }

    /** What a guest does when it gets no network data: DHCP on its first interface. */
    static Nic fallback(Map<String, String> macsBySlot) {
        String slot = macsBySlot.keySet().stream().min(SLOT_ORDER).orElse("net0");
        return of(slot, new GuestNetwork(null, null, null, null, null), macsBySlot);
    }

    boolean hasStaticAddress() {
        return subnets.stream().anyMatch(subnet -> subnet.cidr().isPresent());
    }

    /** The name that Proxmox's own cloud-init drive gives this slot. */
    String name() {
        return slot.replace("net", "eth");
    }

    private static Nic of(String slot, GuestNetwork network, Map<String, String> macsBySlot) {
        String mac = Texts.word(macsBySlot.containsKey(slot) ? macsBySlot.get(slot) : network.mac());
        List<Subnet> subnets = Stream.concat(
                        subnet(false, network.ipv4(), network.gateway4()),
                        subnet(true, network.ipv6(), network.gateway6()))
                .toList();
        return new Nic(
                slot,
                mac == null ? null : Addresses.canonicalMac(mac),
                subnets.isEmpty() ? List.of(Subnet.DHCP) : subnets);
    }

    private static Stream<Subnet> subnet(boolean ipv6, @Nullable String address, @Nullable String gateway) {
        String canonical = canonical(address);
        return canonical == null ? Stream.of() : Stream.of(new Subnet(ipv6, canonical, canonical(gateway)));
    }

    private static @Nullable String canonical(@Nullable String address) {
        String word = Texts.word(address);
        return word == null ? null : IpAddresses.canonical(word);
    }
}
