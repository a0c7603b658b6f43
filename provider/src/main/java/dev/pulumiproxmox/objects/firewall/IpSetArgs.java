package dev.pulumiproxmox.objects.firewall;

import dev.pulumiproxmox.objects.Entries;
import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.objects.Marked;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("A named set of addresses, of the cluster or of one guest. A firewall rule refers to it as `+NAME`.")
@Example(
        """
        resources:
          admins:
            type: proxmox:IpSet
            properties:
              name: admins
              entries:
                - cidr: 192.0.2.0/24
                - { cidr: 192.0.2.99, noMatch: true, comment: The printer }
        """)
record IpSetArgs(
        @Doc("The VM or container that it belongs to. Without one, it is the cluster's.")
                @Id
                @Range(min = 100, max = 999_999_999)
                @Nullable
                Integer vmId,
        @Doc("Its name, which Proxmox keeps in lower case. A new name replaces the set.")
                @Id
                @Required
                @Matches(value = FirewallAddresses.NAME, fix = FirewallAddresses.NAME_FIX)
                @Nullable
                String name,
        @Doc("A note about it.")
                @Matches(value = FirewallRule.ONE_LINE, fix = FirewallRule.ONE_LINE_FIX)
                @Pve(value = "comment", as = Meaning.Comment.class)
                @Marked
                @Nullable
                String comment,
        @Doc("Its members, in any order. Those that others add stay.") @Entries(IpSetApi.ENTRIES) @Nullable
                List<IpSetEntry> entries,
        @Doc(LockoutGuard.DOC) @Nullable Boolean allowLockout) {}
