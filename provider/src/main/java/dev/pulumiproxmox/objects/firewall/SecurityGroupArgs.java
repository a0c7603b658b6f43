package dev.pulumiproxmox.objects.firewall;

import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.objects.Marked;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("A named list of firewall rules, which any `Firewall` can include.")
@Example(
        """
        resources:
          webServers:
            type: proxmox:SecurityGroup
            properties:
              name: web
              rules:
                - { direction: in, action: ACCEPT, macro: Web }
          nodeFirewall:
            type: proxmox:Firewall
            properties:
              node: pve1
              rules:
                - securityGroup: ${webServers.name}
        """)
record SecurityGroupArgs(
        @Doc("Its name, which Proxmox keeps in lower case. A new name replaces the group.")
                @Id
                @Required
                @Matches(value = NAME, fix = NAME_FIX)
                @Nullable
                String name,
        @Doc("A note about it.")
                @Matches(value = FirewallRule.ONE_LINE, fix = FirewallRule.ONE_LINE_FIX)
                @Pve(value = "comment", as = Meaning.Comment.class)
                @Marked
                @Nullable
                String comment,
        @Doc("Rules in their order. Those that others add stay.") @Nullable List<FirewallRule> rules,
        @Doc(LockoutGuard.DOC) @Nullable Boolean allowLockout) {
    static final String NAME = "[A-Za-z][A-Za-z0-9_-]{1,17}";
    static final String NAME_FIX = "Use a letter and then 1 to 17 letters, digits, hyphens or underscores";
}
