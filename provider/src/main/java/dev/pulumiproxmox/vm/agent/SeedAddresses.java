package dev.pulumiproxmox.vm.agent;

import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.vm.args.VmArgs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The static addresses that a program gives a VM through cloud-init. */
public final class SeedAddresses {
    private SeedAddresses() {}

    public static GuestAddresses of(VmArgs args) {
        Map<String, List<String>> ipv4 = new HashMap<>();
        Map<String, List<String>> ipv6 = new HashMap<>();
        Optional.ofNullable(args.cloudInit())
                .map(cloudInit -> cloudInit.content().networks())
                .orElse(Map.of())
                .forEach((slot, network) -> {
                    network.staticIpv4().ifPresent(address -> ipv4.put(slot, List.of(address)));
                    network.staticIpv6().ifPresent(address -> ipv6.put(slot, List.of(address)));
                });
        return GuestAddresses.fixed(ipv4, ipv6);
    }
}
