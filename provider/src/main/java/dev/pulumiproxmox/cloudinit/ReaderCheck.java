package dev.pulumiproxmox.cloudinit;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Warns of typed properties that this guest's reader ignores however we write them. */
final class ReaderCheck {
    private ReaderCheck() {}

    /** @param format null while it is unknown */
    static void check(CloudInitContent content, SeedReader reader, @Nullable SeedFormat format, CheckedProperty root) {
        if (root.child("userData").isUnknown() || root.child("networks").isUnknown()) {
            return;
        }
        List<Nic> nics = Nic.declared(Objects.requireNonNullElse(content.networks(), Map.of()), Map.of());
        boolean allDynamic = nics.stream().noneMatch(Nic::hasStaticAddress);
        CheckedProperty servers = root.child("dnsServers");
        CheckedProperty domains = root.child("searchDomains");
        boolean hasServers = servers.isGiven(content.dnsServers());
        boolean hasDomains = domains.isGiven(content.searchDomains());
        switch (reader) {
            case CLOUD_INIT -> {
                if (allDynamic && format == SeedFormat.CONFIGDRIVE && (hasServers || hasDomains)) {
                    (hasServers ? servers : domains)
                            .warning(
                                    "from a ConfigDrive, a guest with netplan applies it only beside a static address",
                                    "Use format: nocloud");
                } else if (allDynamic && hasDomains && !hasServers) {
                    domains.warning(
                            "a guest with netplan applies it only beside a static address or dnsServers",
                            "Give one of those too");
                }
            }
            case CLOUDBASE_INIT -> {
                // Without user data, a script of ours sets both.
                boolean hasUserData = Texts.document(content.userData()) != null;
                if (hasUserData && hasServers && allDynamic) {
                    servers.warning(
                            "cloudbase-init applies it only beside a static address",
                            "Run Set-DnsClientServerAddress in userData");
                }
                if (hasUserData && hasDomains) {
                    domains.warning("cloudbase-init ignores it", "Run Set-DnsClientGlobalSetting in userData");
                }
            }
            case TALOS -> {
                if (hasDomains) {
                    domains.warning("Talos does not read it from a seed", "Put it in the machine configuration");
                }
            }
            case IGNITION -> {
                if (format == SeedFormat.NOCLOUD) {
                    checkForAfterburn(content, nics, root);
                }
            }
        }
    }

    private static void checkForAfterburn(CloudInitContent content, List<Nic> nics, CheckedProperty root) {
        String ownUnit = "Write a network unit in the Ignition configuration";
        if (root.child("hostname").isGiven(content.hostname())) {
            root.child("hostname")
                    .warning(
                            "Afterburn reads no host name beside an Ignition configuration",
                            "Write /etc/hostname in that configuration");
        }
        if (root.child("searchDomains").isGiven(content.searchDomains())) {
            root.child("searchDomains").warning("Afterburn ignores it", ownUnit);
        }
        nics.stream()
                .filter(nic -> nic.subnets().containsAll(List.of(Nic.Subnet.DHCP, Nic.Subnet.DHCP6)))
                .forEach(nic -> root.child("networks")
                        .child(nic.slot())
                        .child("ipv6")
                        .warning("Afterburn turns on DHCP for one family only, which will be IPv4", ownUnit));
    }
}
