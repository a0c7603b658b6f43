package dev.pulumiproxmox.objects.access;

import dev.pulumiproxmox.objects.Endpoint;
import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.objects.Marked;
import dev.pulumiproxmox.objects.Members;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.settings.Pve;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("A resource pool: guests and storages that share their permissions. A guest joins it through its own `pool`.")
@Example(
        """
        resources:
          team:
            type: proxmox:Pool
            properties:
              name: team-a
              comment: The machines of team A
              storages: [local-lvm]
          web:
            type: proxmox:VirtualMachine
            properties:
              cloneFrom: { name: debian-12 }
              pool: ${team.name}
        """)
@Endpoint(
        kind = "pool",
        path = "/pools",
        id = "poolid",
        privilege = "Pool.Allocate",
        aclPath = "/pool/{id}",
        deletesKeys = false)
record PoolArgs(
        @Doc("Its id, such as `team-a`, or `team-a/test` for a pool inside another. A new name replaces the pool.")
                @Id
                @Required
                @Matches(
                        value = "([A-Za-z0-9._-]+/){0,2}[A-Za-z0-9._-]+",
                        fix =
                                "Use letters, digits, dots, hyphens and underscores, in at most three levels with slashes between them")
                @Nullable
                String name,
        @Doc("A note about it.") @Pve(value = "comment", as = AccessMeanings.Note.class) @Marked @Nullable
                String comment,
        @Doc("Storages that belong to it. Those that others add stay.")
                @Pve("storage")
                @Members
                @Matches(value = VolumeId.STORAGE_NAME, fix = "Give the id of a storage, such as local-lvm")
                @Nullable
                List<String> storages) {}
