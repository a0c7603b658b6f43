package dev.pulumiproxmox.guest.config;

import dev.pulumiproxmox.guest.args.WaitFor;
import dev.pulumiproxmox.net.IpAddresses;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The addresses of a guest, by slot.
 *
 * @param primary the IPv4 address to connect to
 */
public record GuestAddresses(Map<String, List<String>> ipv4, Map<String, List<String>> ipv6, @Nullable String primary) {
    public static final GuestAddresses NONE = new GuestAddresses(Map.of(), Map.of(), null);

    private static final Pattern UNREACHABLE =
            Pattern.compile("(127\\.|169\\.254\\.|0\\.).*|::1?|fe[89ab]\\p{XDigit}:.*");
    /** The bridges and tunnels of containers, nested guests and VPNs. Their addresses are not the guest's own. */
    private static final Pattern INTERNAL = Pattern.compile("(docker|podman|cni|virbr|lxcbr|lxdbr|incusbr|mpqemubr|veth"
            + "|flannel|cali|cilium|kube-|nodelocaldns|weave|antrea|ovn-|vxlan|dummy|tun|tap|wg|tailscale|zt|hassio).*"
            + "|br-\\p{XDigit}{12}|vEthernet \\((WSL|nat|Default Switch).*");

    /** The usual names of bonds, bridges and VLANs, which are trusted before any other. */
    private static final Pattern UPLINK = Pattern.compile("(bond|br|vmbr|team|vlan|eth|en[a-z])[-_.]?[0-9][a-z0-9.]*");

    private static final Comparator<String> BY_NUMBER =
            Comparator.comparingInt(String::length).thenComparing(slot -> slot);

    /** Static addresses, of which that of the first NIC is the one to connect to. */
    public static GuestAddresses fixed(Map<String, List<String>> ipv4, Map<String, List<String>> ipv6) {
        return new GuestAddresses(
                ipv4,
                ipv6,
                ipv4.keySet().stream()
                        .min(BY_NUMBER)
                        .map(ipv4::get)
                        .map(held -> held.get(0))
                        .orElse(null));
    }

    /** What a running guest reports. An interface belongs to the NIC whose MAC it has. */
    public static GuestAddresses reported(
            List<GuestInterface> interfaces, Map<String, String> macsBySlot, @Nullable String lastPrimary) {
        // A bond, bridge or VLAN may carry a NIC's traffic under a MAC of its own. A tunnel has no MAC at all.
        List<String> carried = usable(interfaces.stream()
                .filter(nic -> !INTERNAL.matcher(nic.name()).matches())
                .filter(nic ->
                        !macsBySlot.containsValue(nic.mac()) && !nic.mac().matches("[0:]*"))
                .sorted(Comparator.comparing(nic -> !UPLINK.matcher(nic.name()).matches())));
        Map<String, List<String>> ipv4 = new TreeMap<>(BY_NUMBER);
        Map<String, List<String>> ipv6 = new TreeMap<>(BY_NUMBER);
        macsBySlot.forEach((slot, mac) -> {
            List<String> own = usable(interfaces.stream()
                    .filter(nic -> nic.mac().equals(mac) && !nic.name().matches("(docker|cni|virbr|lxcbr|podman).*")));
            // With one NIC and no address on it, there is no doubt which NIC carries the others.
            List<String> held = own.isEmpty() && macsBySlot.size() == 1 ? carried : own;
            ipv4.put(
                    slot,
                    held.stream().filter(address -> !address.contains(":")).toList());
            ipv6.put(
                    slot, held.stream().filter(address -> address.contains(":")).toList());
        });
        ipv4.values().removeIf(List::isEmpty);
        ipv6.values().removeIf(List::isEmpty);
        List<String> candidates = Stream.concat(all(ipv4), carried.stream())
                .filter(address -> !address.contains(":"))
                .toList();
        boolean stillHeld = lastPrimary != null && candidates.contains(lastPrimary);
        return new GuestAddresses(
                ipv4,
                ipv6,
                stillHeld ? lastPrimary : candidates.stream().findFirst().orElse(null));
    }

    /** These, with the declared ones where nothing was reported. A declared address is always the one to connect to. */
    public GuestAddresses over(GuestAddresses declared) {
        Map<String, List<String>> allIpv4 = new TreeMap<>(declared.ipv4);
        Map<String, List<String>> allIpv6 = new TreeMap<>(declared.ipv6);
        allIpv4.putAll(ipv4);
        allIpv6.putAll(ipv6);
        return new GuestAddresses(allIpv4, allIpv6, declared.primary != null ? declared.primary : primary);
    }

    /** Whether they are what a wait asks for. */
    public boolean satisfy(WaitFor wait) {
        return wait == WaitFor.IP ? primary != null : wait != WaitFor.IPV6 || !ipv6.isEmpty();
    }

    private static List<String> usable(Stream<GuestInterface> interfaces) {
        return interfaces
                .flatMap(nic -> nic.addresses().stream())
                .map(address -> IpAddresses.canonical(address.replaceFirst("%.*", "")))
                .filter(address -> !UNREACHABLE.matcher(address).matches())
                .distinct()
                .toList();
    }

    private static Stream<String> all(Map<String, List<String>> bySlot) {
        return bySlot.values().stream().flatMap(List::stream);
    }

    public List<String> all() {
        return Stream.of(ipv4, ipv6)
                .flatMap(bySlot -> bySlot.values().stream())
                .flatMap(List::stream)
                .toList();
    }
}
