package dev.pulumiproxmox.cloudinit;

import java.util.ArrayList;
import java.util.List;

/** NoCloud's network configuration in version 1, which cloud-init, Talos and cloudbase-init all read. */
final class NoCloudNetwork {
    private NoCloudNetwork() {}

    static String of(Network network) {
        List<Fields> config = new ArrayList<>();
        for (Nic nic : network.nics()) {
            List<Fields> subnets =
                    nic.subnets().stream().map(NoCloudNetwork::subnet).toList();
            // netplan and Windows look for DNS on the interface; Talos looks only at the global entry below.
            subnets.get(0).with("dns_nameservers", network.dnsServers()).with("dns_search", network.searchDomains());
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
        return YamlWriter.write(new Fields().with("version", 1).with("config", config));
    }

    private static Fields subnet(Nic.Subnet subnet) {
        return switch (subnet.address()) {
            case "dhcp" -> new Fields().with("type", subnet.ipv6() ? "dhcp6" : "dhcp");
            case "auto" -> new Fields().with("type", "ipv6_slaac");
            default ->
                new Fields()
                        .with("type", subnet.ipv6() ? "static6" : "static")
                        .with("address", subnet.address())
                        .with("gateway", subnet.gateway());
        };
    }
}
