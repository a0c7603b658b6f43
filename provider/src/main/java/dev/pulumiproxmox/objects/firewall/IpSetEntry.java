package dev.pulumiproxmox.objects.firewall;

import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("A member of an IP set.")
record IpSetEntry(
        @Doc("An address, a network, or the name of a `FirewallAlias`, which may start with `dc/` or `guest/`.")
                @Id
                @Required
                @Matches(value = "\\S+", fix = "Give one address, network or alias")
                @Pve(value = "cidr", as = FirewallMeanings.SetMember.class)
                @Nullable
                String cidr,
        @Doc("Takes these addresses out of a larger network in the set.") @Pve(value = "nomatch", unset = "0") @Nullable
                Boolean noMatch,
        @Doc("A note about it.")
                @Matches(value = FirewallRule.ONE_LINE, fix = FirewallRule.ONE_LINE_FIX)
                @Pve(value = "comment", as = Meaning.Comment.class)
                @Nullable
                String comment) {}
