package dev.pulumiproxmox.cloudinit;

import dev.pulumiproxmox.net.Cidr;
import dev.pulumiproxmox.net.IpAddresses;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Checks the typed network properties. */
final class NetworkCheck {
    private enum Family {
        IPV4("4", "192.0.2.10/24", "192.0.2.1", "dhcp"),
        IPV6("6", "2001:db8::10/64", "2001:db8::1", "dhcp or auto");

        final String digit;
        final String exampleCidr;
        final String exampleGateway;
        final String keywords;

        Family(String digit, String exampleCidr, String exampleGateway, String keywords) {
            this.digit = digit;
            this.exampleCidr = exampleCidr;
            this.exampleGateway = exampleGateway;
            this.keywords = keywords;
        }

        boolean has(InetAddress address) {
            return (this == IPV6) == address instanceof Inet6Address;
        }
    }

    /** The slot that first took each address, MAC and default route. */
    private final Map<Object, String> firstSlots = new HashMap<>();

    private NetworkCheck() {}

    static void check(CloudInitContent content, CheckedProperty root) {
        NetworkCheck check = new NetworkCheck();
        networks(content).forEach((slot, network) -> {
            CheckedProperty nic = root.child("networks").child(slot);
            check.family(nic, Family.IPV4, Texts.word(network.ipv4()), Texts.word(network.gateway4()));
            check.family(nic, Family.IPV6, Texts.word(network.ipv6()), Texts.word(network.gateway6()));
            check.mac(nic, Texts.word(network.mac()));
        });
        root.child("dnsServers").forEachWord(content.dnsServers(), (entry, server) -> {
            if (IpAddresses.parse(server).isEmpty()) {
                entry.error("it is not an IP address", "Give one address an entry, such as 192.0.2.53");
            }
        });
        root.child("searchDomains").forEachWord(content.searchDomains(), (entry, domain) -> {
            if (!Hostnames.isValid(domain.replace('_', 'x'))) {
                entry.error("it is not a domain name", "Give one domain an entry, such as example.com");
            }
        });
    }

    static void checkWithoutVm(CloudInitContent content, CheckedProperty root) {
        CheckedProperty networks = root.child("networks");
        networks(content).forEach((slot, network) -> {
            if (!networks.child(slot).child("mac").isGiven(network.mac())) {
                networks.child(slot)
                        .warning(
                                "without a mac, it applies only if the guest calls the interface "
                                        + slot.replace("net", "eth") + ", and many images do not",
                                "Set the same mac here and on the VM's NIC");
            }
        });
        boolean dns = root.child("dnsServers").isGiven(content.dnsServers())
                || root.child("searchDomains").isGiven(content.searchDomains());
        if (dns && !networks.isGiven(content.networks()) && content.networkData() == null) {
            networks.warning(
                    "DNS settings need an interface, so the seed asks for DHCP on eth0, which many images do not have",
                    "Add net0 with the mac of the VM's NIC");
        }
    }

    private static Map<String, GuestNetwork> networks(CloudInitContent content) {
        return new TreeMap<>(Objects.requireNonNullElse(content.networks(), Map.of()));
    }

    private void family(CheckedProperty nic, Family family, @Nullable String address, @Nullable String gateway) {
        CheckedProperty addressAt = nic.child("ipv" + family.digit);
        CheckedProperty gatewayAt = nic.child("gateway" + family.digit);
        boolean automatic =
                "dhcp".equalsIgnoreCase(address) || (family == Family.IPV6 && "auto".equalsIgnoreCase(address));
        Optional<Cidr> cidr =
                address == null || automatic ? Optional.empty() : staticAddress(addressAt, family, address);
        cidr.flatMap(own -> claim(own.host(), nic))
                .ifPresent(other -> addressAt.error(other + " has the same address", "Give each interface its own"));
        if (gateway == null) {
            return;
        }
        Optional<InetAddress> router = IpAddresses.parse(gateway).filter(family::has);
        if (router.isEmpty()) {
            gatewayAt.error(
                    "it is not an IPv" + family.digit + " address",
                    "Write it with no prefix length, such as " + family.exampleGateway);
        } else if (automatic || (address == null && !addressAt.isUnknown())) {
            gatewayAt.error(
                    "a gateway needs a static address", "Set " + addressAt.name() + " to one, or remove the gateway");
        } else {
            cidr.ifPresent(own -> route(gatewayAt, own, router.get()));
            claim(family, nic)
                    .ifPresent(other -> gatewayAt.warning(
                            other + " has a gateway too, and the guest may use either", "Keep one of the two"));
        }
    }

    private static Optional<Cidr> staticAddress(CheckedProperty at, Family family, String text) {
        Optional<Cidr> cidr = Cidr.parse(text).filter(parsed -> family.has(parsed.address()));
        if (IpAddresses.parse(text).filter(family::has).isPresent()) {
            at.error("the address has no prefix length", "Add it, as in " + family.exampleCidr);
        } else if (cidr.isEmpty()) {
            at.error(
                    "it is not an IPv" + family.digit + " address with a prefix length",
                    "Write it as " + family.exampleCidr + ", or use " + family.keywords);
        } else if (cidr.get().isReserved()) {
            at.error(
                    "it is the first or the last address of its network, which no host can have",
                    "Give the guest's own address, as in " + family.exampleCidr);
        }
        return cidr;
    }

    private static void route(CheckedProperty at, Cidr own, InetAddress router) {
        if (router.equals(own.address())) {
            at.error("it is the guest's own address", "Give the router's address");
        } else if (!own.contains(router) && !(own.isIpv6() && router.isLinkLocalAddress())) {
            at.warning(
                    "it lies outside the guest's network, and not every guest can then reach it",
                    "Check the prefix length");
        }
    }

    private void mac(CheckedProperty nic, @Nullable String mac) {
        if (mac == null) {
            return;
        }
        CheckedProperty at = nic.child("mac");
        if (Addresses.isUnicastMac(mac)) {
            claim(Addresses.canonicalMac(mac), nic)
                    .ifPresent(other -> at.error(other + " has the same MAC", "Give each interface its own"));
        } else {
            at.error("it is not a unicast MAC address", "Write it as bc:24:11:00:00:01, with an even first number");
        }
    }

    /** Returns the slot that was there first, if there is one. */
    private Optional<String> claim(Object what, CheckedProperty nic) {
        return Optional.ofNullable(firstSlots.putIfAbsent(what, nic.name()));
    }
}
