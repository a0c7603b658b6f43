package dev.pulumiproxmox.objects.ha;

import dev.pulumiproxmox.objects.Endpoint;
import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.objects.Latin1;
import dev.pulumiproxmox.objects.Marked;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("Puts a VM or a container under high availability (HA), which restarts it elsewhere when its node fails.")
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
              maxRestart: 2
        """)
@Endpoint(kind = "HA resource", path = "/cluster/ha/resources", id = "sid", privilege = "Sys.Console", aclPath = "/")
record HaResourceArgs(
        @Doc("The id of the VM or the container.") @Id @Required @Range(min = 100, max = 999999999) @Nullable
                Integer vmId,
        @Doc(
                        "What HA keeps the guest in. Without this, the guest stays running or stopped as it is, and its own `started` decides. `disabled` stops it and clears an error; `ignored` makes HA leave it alone.")
                @OneOf(
                        name = "HaState",
                        values = {"started", "stopped", "disabled", "ignored"})
                @Nullable
                String state,
        @Doc("How often a failed start is tried again on the same node.")
                @Pve(value = "max_restart", unset = "1")
                @Range(min = 0)
                @Nullable
                Integer maxRestart,
        @Doc("How many other nodes are tried after that.")
                @Pve(value = "max_relocate", unset = "1")
                @Range(min = 0)
                @Nullable
                Integer maxRelocate,
        @Doc("Moves the guest back when a node of higher priority returns. Turning it off needs Proxmox 9.")
                @Pve(value = "failback", unset = "1")
                @Nullable
                Boolean failback,
        @Doc("A note about it.")
                @Pve(value = "comment", as = Meaning.Trimmed.class)
                @Marked
                @Matches(value = COMMENT, fix = COMMENT_FIX)
                @Nullable
                String comment) {
    /** Proxmox takes 4096 characters, which must leave room for the mark of a create. */
    static final String COMMENT = Latin1.ONLY + "\\s*[^\\r\\n]{0,4000}\\s*";

    static final String COMMENT_FIX = "Use one line of at most 4000 characters" + Latin1.FIX;
}
