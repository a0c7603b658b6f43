package dev.pulumiproxmox.objects.ha;

import dev.pulumiproxmox.objects.Endpoint;
import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.objects.Marked;
import dev.pulumiproxmox.objects.Members;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc(
        "Tells HA where guests should run: on certain `nodes`, or with an `affinity` to each other. On Proxmox 8 it is an HA group, which has only `nodes`.")
@Example(
        """
        resources:
          db:
            type: proxmox:VirtualMachine
            properties:
              disks:
                scsi0: { storage: shared, size: 20 }
          dbHa:
            type: proxmox:HaResource
            properties:
              vmId: ${db.vmId}
          dbHome:
            type: proxmox:HaRule
            properties:
              vmIds:
                - ${dbHa.vmId}
              nodes: { pve1: 2, pve2: 1 }
              strict: true
        """)
@Endpoint(kind = "HA rule", path = "/cluster/ha/rules", id = "rule", privilege = "Sys.Console", aclPath = "/")
record HaRuleArgs(
        @Doc("Its id in Proxmox; by default a generated one. A new name replaces the rule.")
                @Id(generated = true)
                @Matches(
                        value = "[A-Za-z][A-Za-z0-9_-]+",
                        fix = "Use two or more letters, digits, hyphens and underscores, starting with a letter")
                @Nullable
                String name,
        @Doc("The VMs and containers that it applies to. Each needs an `HaResource`. Those that others add stay.")
                @Pve("resources")
                @Members
                @Required
                @Range(min = 100, max = 999999999)
                @Nullable
                List<Integer> vmIds,
        @Doc(
                        "The nodes that the guests run on, each with a priority. They run on those with the highest that are online. Nodes that others add stay.")
                @Range(min = 0)
                @Nullable
                Map<String, Integer> nodes,
        @Doc("Stops the guests if none of the `nodes` is online, rather than run them elsewhere.")
                @Pve(value = "strict", unset = "0")
                @Nullable
                Boolean strict,
        @Doc("`positive` keeps the guests on one node, and `negative` keeps them apart. It needs Proxmox 9.")
                @Pve("affinity")
                @OneOf(
                        name = "HaAffinity",
                        values = {"positive", "negative"})
                @Nullable
                String affinity,
        @Doc("Whether HA follows it. Turning it off needs Proxmox 9.") @Pve(value = "enabled", unset = "1") @Nullable
                Boolean enabled,
        @Doc("A note about it, in ASCII.")
                @Pve(value = "comment", as = Meaning.Comment.class)
                @Marked
                @Matches(
                        value = "(?!.*%\\p{XDigit}{2})\\s*[ -~]{0,4000}\\s*",
                        fix =
                                "Use one line of at most 4000 ASCII characters, with no percent code such as %20. Proxmox garbles other text here")
                @Nullable
                String comment) {}
