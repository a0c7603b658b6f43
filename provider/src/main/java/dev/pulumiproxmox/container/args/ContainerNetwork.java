package dev.pulumiproxmox.container.args;

import dev.pulumiproxmox.guest.args.GuestPatterns;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.protocol.model.TakesNumber;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("A container's network interface (NIC).")
public record ContainerNetwork(
        @Doc("The bridge or SDN vnet that it joins; a new NIC joins `vmbr0`.")
                @Pve(value = ".bridge", initial = "vmbr0")
                @Matches(value = GuestPatterns.BRIDGE, fix = "Give the name of a bridge, such as vmbr0")
                @Nullable
                String bridge,
        @Doc("Its name in the container; by default `eth0` for `net0`, and so on.")
                @Pve(".name")
                @Matches(value = "[A-Za-z0-9_.-]{1,15}", fix = "Use up to 15 letters, digits and _ . -")
                @Nullable
                String name,
        @Doc(
                        "`dhcp`, `manual`, or an address with its prefix, such as `192.0.2.10/24`. Without it the NIC gets no IPv4 address.")
                @Pve(value = ".ip", as = Meaning.IpAddress.class)
                @Matches(value = "\\S+", fix = "Give one address")
                @Nullable
                String ipv4,
        @Doc("The IPv4 gateway.")
                @Pve(value = ".gw", as = Meaning.IpAddress.class)
                @Matches(value = "\\S+", fix = "Give one address")
                @Nullable
                String gateway4,
        @Doc("`auto`, `dhcp`, `manual`, or an address with its prefix.")
                @Pve(value = ".ip6", as = Meaning.IpAddress.class)
                @Matches(value = "\\S+", fix = "Give one address")
                @Nullable
                String ipv6,
        @Doc("The IPv6 gateway.")
                @Pve(value = ".gw6", as = Meaning.IpAddress.class)
                @Matches(value = "\\S+", fix = "Give one address")
                @Nullable
                String gateway6,
        @Doc("Its MAC address. By default Proxmox chooses one, which then stays.")
                @Pve(value = ".hwaddr", kept = true, as = Meaning.Mac.class)
                @Matches(
                        value = GuestPatterns.MAC,
                        fix = "Give a unicast address of six hex pairs, such as BC:24:11:00:00:01")
                @Nullable
                String mac,
        @Doc("The VLAN that its traffic is tagged with.") @Pve(".tag") @Range(min = 1, max = 4094) @Nullable
                Integer vlan,
        @Doc("VLANs that pass through tagged.")
                @Pve(value = ".trunks", as = Meaning.AnyOrder.class)
                @Matches(value = "[0-9]{1,4}", fix = "Give one VLAN an item; a container takes no ranges")
                @TakesNumber
                @Nullable
                List<String> trunks,
        @Doc("Puts it behind Proxmox's firewall.") @Pve(value = ".firewall", unset = "0") @Nullable Boolean firewall,
        @Doc("Its MTU, which cannot exceed the bridge's.") @Pve(".mtu") @Range(min = 64, max = 65535) @Nullable
                Integer mtu,
        @Doc("Limit on its traffic, in megabytes a second.")
                @Pve(value = ".rate", unset = "0")
                @Range(min = 0)
                @Nullable
                Double rate,
        @Doc("Disconnects it, as if its cable were unplugged.") @Pve(value = ".link_down", unset = "0") @Nullable
                Boolean linkDown,
        @Doc(
                        "Has the host set its addresses, for a container with no network service of its own. It needs Proxmox 9.1.")
                @Pve(value = ".host-managed", unset = "0")
                @Nullable
                Boolean hostManaged) {}
