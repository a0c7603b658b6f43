package dev.pulumiproxmox.cloudinit;

import java.util.ArrayList;
import java.util.List;

/**
 * NoCloud's network configuration. It uses version 1, which every reader knows, unless only version 2 can express the
 * settings.
 */
final class NoCloudNetwork {
    private NoCloudNetwork() {}

    static String of(NetworkSettings network, SeedReader reader) {
        // From version 1, cloud-init gives netplan DNS servers only on an interface that has a static address.
        boolean needsVersion2 =
                reader == SeedReader.CLOUD_INIT && !network.dnsServers().isEmpty() && !network.hasStaticAddress();
        return YamlWriter.write(needsVersion2 ? dynamicInVersion2(network) : version1(network, reader));
    }

    private static Fields version1(NetworkSettings network, SeedReader reader) {
        List<Fields> config = new ArrayList<>();
        for (Nic nic : network.nics()) {
            List<Fields> subnets = subnetsFor(reader, nic).stream()
                    .map(subnet -> subnet(subnet, reader))
                    .toList();
            // netplan and Windows look for DNS on the interface; Talos and Afterburn only at the global entry below.
            subnets.stream().findFirst().ifPresent(first -> first.with("dns_nameservers", network.dnsServers())
                    .with("dns_search", network.searchDomains()));
            config.add(new Fields()
                    .with("type", "physical")
                    .with("name", nic.name())
                    .with("mac_address", nic.mac())
                    .with("subnets", subnets));
        }
        if (!network.dnsServers().isEmpty()) {
            config.add(new Fields()
                    .with("type", "nameserver")
                    .with("address", network.dnsServers())
                    .with("search", network.searchDomains()));
        }
        return new Fields().with("version", 1).withRequired("config", config);
    }

    private static List<Nic.Subnet> subnetsFor(SeedReader reader, Nic nic) {
        boolean dhcp4 = nic.subnets().contains(Nic.Subnet.DHCP);
        return nic.subnets().stream()
                // cloudbase-init mistakes SLAAC for a static subnet, and fails. Windows uses SLAAC by default anyway.
                .filter(subnet -> !(reader == SeedReader.CLOUDBASE_INIT
                        && subnet.address().equals("auto")))
                // Afterburn keeps only the last kind of DHCP, which must not cost the guest its IPv4 address.
                .filter(subnet -> !(reader == SeedReader.IGNITION && dhcp4 && subnet.equals(Nic.Subnet.DHCP6)))
                .toList();
    }

    private static Fields subnet(Nic.Subnet subnet, SeedReader reader) {
        // Only Talos gets its own spelling. With that spelling, NetworkManager would take no route from the router.
        String dhcp6 = reader == SeedReader.TALOS ? "ipv6_dhcpv6-stateful" : "dhcp6";
        return switch (subnet.address()) {
            case "dhcp" -> new Fields().with("type", subnet.ipv6() ? dhcp6 : "dhcp");
            case "auto" -> new Fields().with("type", "ipv6_slaac");
            default ->
                new Fields()
                        .with("type", subnet.ipv6() ? "static6" : "static")
                        .with("address", subnet.address())
                        .with("gateway", subnet.gateway());
        };
    }

    private static Fields dynamicInVersion2(NetworkSettings network) {
        Fields ethernets = new Fields();
        for (Nic nic : network.nics()) {
            // Version 2 cannot express SLAAC alone. With dhcp6, netplan and NetworkManager follow the router's
            // advertisements.
            boolean ipv6 = nic.subnets().stream().anyMatch(Nic.Subnet::ipv6);
            ethernets.with(
                    nic.name(),
                    new Fields()
                            .with("match", new Fields().with("macaddress", nic.mac()))
                            .with("set-name", nic.mac() == null ? null : nic.name())
                            .with("dhcp4", nic.subnets().contains(Nic.Subnet.DHCP) ? Boolean.TRUE : null)
                            .with("dhcp6", ipv6 ? Boolean.TRUE : null)
                            .with(
                                    "nameservers",
                                    new Fields()
                                            .with("addresses", network.dnsServers())
                                            .with("search", network.searchDomains())));
        }
        return new Fields().with("version", 2).with("ethernets", ethernets);
    }
}
