package dev.pulumiproxmox.objects.firewall;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.protocol.model.TakesNumber;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("A firewall rule. It has either an `action`, or a `securityGroup` whose rules stand in its place.")
record FirewallRule(
        @Doc("The traffic that it is for. The default is `in`. A guest has no `forward` rules.")
                @OneOf(
                        name = "FirewallDirection",
                        values = {"in", "out", "forward"})
                @Pve(value = "type", unset = "in")
                @Nullable
                String direction,
        @Doc("What happens to a packet that matches.")
                @OneOf(
                        name = "FirewallAction",
                        values = {"ACCEPT", "DROP", "REJECT"})
                @Pve("action")
                @Nullable
                String action,
        @Doc("The name of a `SecurityGroup`. Only `networkInterface`, `enabled` and `comment` go with it.")
                @Matches(value = SecurityGroupArgs.NAME, fix = SecurityGroupArgs.NAME_FIX)
                @Pve(value = "group", as = Meaning.LowerCase.class)
                @Nullable
                String securityGroup,
        @Doc("A name such as `tcp`, `udp` or `icmp`, or a number.")
                @Matches(value = "[A-Za-z0-9.-]+", fix = "Give one protocol, such as tcp")
                @TakesNumber
                @Pve(value = "proto", as = Meaning.LowerCase.class)
                @Nullable
                String protocol,
        @Doc("The destination ports, such as `443`, `80,443`, `8000:8010` or `https`. It needs `protocol`.")
                @TakesNumber
                @Pve(value = "dport", as = FirewallMeanings.Ports.class)
                @Nullable
                String port,
        @Doc("The source ports, in the form of `port`.")
                @TakesNumber
                @Pve(value = "sport", as = FirewallMeanings.Ports.class)
                @Nullable
                String sourcePort,
        @Doc(
                        "Addresses and networks with commas between them, a range `FIRST-LAST`, the name of a `FirewallAlias`, or `+` and the name of an `IpSet`. A name may start with `dc/` or `guest/`.")
                @Pve(value = "source", as = FirewallMeanings.RuleAddresses.class)
                @Nullable
                String source,
        @Doc("The destination, in the form of `source`.")
                @Pve(value = "dest", as = FirewallMeanings.RuleAddresses.class)
                @Nullable
                String destination,
        @Doc("One of Proxmox's named sets of protocols and ports, such as `SSH` or `Web`.")
                @Matches(value = "\\w{1,128}", fix = "Give a name such as SSH")
                @Pve("macro")
                @Nullable
                String macro,
        @Doc("A type such as `echo-request`, for the protocols `icmp` and `ipv6-icmp`.")
                @Matches(value = "[A-Za-z-]+", fix = "Give a name such as echo-request")
                @Pve("icmp-type")
                @Nullable
                String icmpType,
        @Doc("The one interface that it is for: a node's, such as `vmbr0`, or a guest's slot, such as `net0`.")
                @Matches(value = "[A-Za-z]\\w{1,19}([:.]\\d+)?", fix = "Give a name such as vmbr0 or net0")
                @Pve("iface")
                @Nullable
                String networkInterface,
        @Doc("The level at which it logs a match.")
                @OneOf(
                        name = "FirewallLogLevel",
                        values = {"nolog", "emerg", "alert", "crit", "err", "warning", "notice", "info", "debug"})
                @Pve("log")
                @Nullable
                String log,
        @Doc("Whether it is in force. The default is true.") @Pve(value = "enable", unset = "1") @Nullable
                Boolean enabled,
        @Doc("A note about it.")
                @Matches(value = FirewallRule.ONE_LINE, fix = FirewallRule.ONE_LINE_FIX)
                @Pve(value = "comment", as = Meaning.Comment.class)
                @Nullable
                String comment) {
    static final String ONE_LINE = "[^\\r\\n]*";
    static final String ONE_LINE_FIX = "Write it on one line";
}
