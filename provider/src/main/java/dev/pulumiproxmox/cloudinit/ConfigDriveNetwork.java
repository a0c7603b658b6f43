package dev.pulumiproxmox.cloudinit;

import java.util.ArrayList;
import java.util.List;

/** OpenStack's {@code network_data.json}. */
final class ConfigDriveNetwork {
    private ConfigDriveNetwork() {}

    static String of(NetworkSettings network) {
        List<Fields> dns = network.dnsServers().stream()
                .map(server -> new Fields().with("type", "dns").with("address", server))
                .toList();
        List<Fields> links = new ArrayList<>();
        List<Fields> networks = new ArrayList<>();
        for (Nic nic : network.nics()) {
            links.add(new Fields()
                    .with("id", nic.name())
                    .with("name", nic.name())
                    .with("type", "phy")
                    .with("ethernet_mac_address", nic.mac()));
            List<Fields> subnets =
                    nic.subnets().stream().map(subnet -> subnet(nic, subnet)).toList();
            // OpenStack has no search domains, and older cloud-init skips a network's services, but it does read its
            // own keys here.
            subnets.get(0)
                    .with("services", dns)
                    .with("dns_nameservers", network.dnsServers())
                    .with("dns_search", network.searchDomains());
            networks.addAll(subnets);
        }
        return Json.write(
                new Fields().with("links", links).with("networks", networks).withRequired("services", dns));
    }

    private static Fields subnet(Nic nic, Nic.Subnet subnet) {
        String family = subnet.ipv6() ? "ipv6" : "ipv4";
        Fields fields = new Fields().with("id", nic.name() + "-" + family).with("link", nic.name());
        return subnet.cidr()
                .map(cidr -> fields.with("type", family)
                        .with("ip_address", cidr.host())
                        .with("netmask", cidr.netmask())
                        .with("routes", defaultRoute(subnet)))
                .orElseGet(() -> fields.with("type", family + (subnet.address().equals("auto") ? "_slaac" : "_dhcp")));
    }

    private static List<Fields> defaultRoute(Nic.Subnet subnet) {
        String anywhere = subnet.ipv6() ? "::" : "0.0.0.0";
        return subnet.gateway() == null
                ? List.of()
                : List.of(new Fields()
                        .with("network", anywhere)
                        .with("netmask", anywhere)
                        .with("gateway", subnet.gateway()));
    }
}
