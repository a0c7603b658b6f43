package dev.pulumiproxmox.objects.network;

import dev.pulumiproxmox.objects.Marked;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

/** What bridges and VLANs share. */
record InterfaceSettings(
        @Doc("The node's address on it, such as `192.0.2.11/24`. Guests need none.")
                @Matches(value = "[0-9.]+/\\d+", fix = "Give an address with its prefix, such as 192.0.2.11/24")
                @Pve(value = "cidr", as = InterfaceMeanings.HostAddress.class)
                @Nullable
                String ipv4,
        @Doc("The node's default IPv4 gateway. Only one interface of a node can have it.")
                @Matches(value = "[0-9.]+", fix = "Give an address such as 192.0.2.1")
                @Pve(value = "gateway", as = InterfaceMeanings.HostAddress.class)
                @Nullable
                String gateway4,
        @Doc("The node's IPv6 address on it, such as `fd00::11/64`.")
                @Matches(
                        value =
                                "(?i)(?!2001:0?db8:|2001:0*:|2002:)([23]\\w{3}|f[cd]\\w\\w|fe[89ab]\\w):[\\p{XDigit}:.]+/\\d+",
                        fix =
                                "Give a global or local unicast address with its prefix, such as fd00::11/64. Proxmox refuses 2001:db8::/32")
                @Pve(value = "cidr6", as = InterfaceMeanings.HostAddress.class)
                @Nullable
                String ipv6,
        @Doc("The node's default IPv6 gateway. Only one interface of a node can have it.")
                @Matches(value = "\\p{XDigit}*:[\\p{XDigit}:.]+", fix = "Give an address such as fd00::1")
                @Pve(value = "gateway6", as = InterfaceMeanings.HostAddress.class)
                @Nullable
                String gateway6,
        @Doc("Its MTU, which cannot exceed that of the interfaces below it. The default is 1500.")
                @Range(min = 1280, max = 65_520)
                @Pve("mtu")
                @Nullable
                Integer mtu,
        @Doc("Whether it comes up, both now and when the node boots. A new one does unless this is false.")
                @Pve(value = "autostart", unset = "0", initial = "1")
                @Nullable
                Boolean autostart,
        @Doc("A note about it.") @Pve(value = "comments", as = Meaning.Description.class) @Marked @Nullable
                String comment,
        @Doc(
                        "Allows a change to an interface that carries the node's address or gateway. A mistake there cuts the node off. The default is false.")
                @Nullable
                Boolean allowLockout) {}
