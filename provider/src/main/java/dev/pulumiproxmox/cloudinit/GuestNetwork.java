package dev.pulumiproxmox.cloudinit;

import dev.pulumiproxmox.net.Cidr;
import dev.pulumiproxmox.protocol.model.Doc;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Doc("How the guest configures one interface. With neither `ipv4` nor `ipv6`, it uses DHCP for IPv4.")
public record GuestNetwork(
        @Doc("An address with its prefix length, such as `192.0.2.10/24`, or `dhcp`.") @Nullable String ipv4,
        @Doc("The default gateway for a static `ipv4`.") @Nullable String gateway4,
        @Doc("An address with its prefix length, such as `2001:db8::10/64`; `dhcp`; or `auto` for SLAAC.") @Nullable
                String ipv6,
        @Doc("The default gateway for a static `ipv6`.") @Nullable String gateway6,
        @Doc("The MAC by which the guest finds the interface. On a VM it is the NIC's own, so leave it out. Elsewhere,"
                        + " without it, `net0` is the interface that the guest calls `eth0`.")
                @Nullable
                String mac) {

    /** The static IPv4 address without its prefix length, in canonical spelling. */
    public Optional<String> staticIpv4() {
        return Optional.ofNullable(ipv4).flatMap(Cidr::parse).map(Cidr::host);
    }

    /** The static IPv6 address without its prefix length, in canonical spelling. */
    public Optional<String> staticIpv6() {
        return Optional.ofNullable(ipv6).flatMap(Cidr::parse).map(Cidr::host);
    }
}
