package dev.pulumiproxmox.objects.firewall;

import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.objects.Marked;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("A name for an address or a network, of the cluster or of one guest, for firewall rules and IP sets.")
@Example(
        """
        resources:
          office:
            type: proxmox:FirewallAlias
            properties:
              name: office
              cidr: 192.0.2.0/24
        """)
record FirewallAliasArgs(
        @Doc("The VM or container that it belongs to. Without one, it is the cluster's.")
                @Id
                @Range(min = 100, max = 999_999_999)
                @Nullable
                Integer vmId,
        @Doc("Its name, whose letter case does not matter. A new name replaces the alias.")
                @Id
                @Required
                @Matches(value = FirewallAddresses.NAME, fix = FirewallAddresses.NAME_FIX)
                @Nullable
                String name,
        @Doc("An address, or a network such as `192.0.2.0/24`.")
                @Required
                @Matches(value = "\\S+", fix = "Give one address or network")
                @Pve(value = "cidr", as = FirewallMeanings.AliasAddress.class)
                @Nullable
                String cidr,
        @Doc("A note about it.")
                @Matches(value = FirewallRule.ONE_LINE, fix = FirewallRule.ONE_LINE_FIX)
                @Pve(value = "comment", as = Meaning.Comment.class)
                @Marked
                @Nullable
                String comment,
        @Doc(LockoutGuard.DOC) @Nullable Boolean allowLockout) {}
