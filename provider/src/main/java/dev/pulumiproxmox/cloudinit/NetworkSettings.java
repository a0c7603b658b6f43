package dev.pulumiproxmox.cloudinit;

import dev.pulumiproxmox.cloudinit.SeedContext.Inherited;
import dev.pulumiproxmox.net.IpAddresses;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The typed network properties, in canonical spelling. Without interfaces, the seed has no network data of ours. */
record NetworkSettings(List<Nic> nics, List<String> dnsServers, List<String> searchDomains) {
    private static final NetworkSettings NONE = new NetworkSettings(List.of(), List.of(), List.of());

    static NetworkSettings of(CloudInitContent content, SeedContext context) {
        if (Texts.document(content.networkData()) != null) {
            return NONE;
        }
        List<Nic> nics = Nic.declared(Objects.requireNonNullElse(content.networks(), Map.of()), context.macsBySlot());
        Inherited inherited =
                nics.isEmpty() && context.macsBySlot().isEmpty() ? Inherited.NOTHING : context.inherited();
        List<String> servers = ownElseInherited(content.dnsServers(), inherited.dnsServers(), IpAddresses::canonical);
        List<String> domains =
                ownElseInherited(content.searchDomains(), inherited.searchDomains(), Hostnames::canonicalDomain);
        // Any network data turns off the guest's own DHCP, so a seed with only DNS settings must turn it on again.
        boolean onlyDns = nics.isEmpty() && !(servers.isEmpty() && domains.isEmpty());
        return new NetworkSettings(onlyDns ? List.of(Nic.fallback(context.macsBySlot())) : nics, servers, domains);
    }

    boolean hasStaticAddress() {
        return nics.stream().anyMatch(Nic::hasStaticAddress);
    }

    private static List<String> ownElseInherited(
            @Nullable List<String> own, @Nullable List<String> inherited, UnaryOperator<String> canonical) {
        List<String> words = Texts.words(own, canonical);
        return words.isEmpty() ? Texts.words(inherited, canonical) : words;
    }
}
