package dev.pulumiproxmox.objects.access;

import dev.pulumiproxmox.objects.Endpoint;
import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.objects.Marked;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("A group of users, to which an `Acl` can grant a role. A user joins it through its own `groups`.")
@Example(
        """
        resources:
          operators:
            type: proxmox:Group
            properties:
              name: operators
              comment: They start and stop VMs
        """)
@Endpoint(
        kind = "group",
        path = "/access/groups",
        id = "groupid",
        privilege = "Group.Allocate",
        aclPath = "/access/groups",
        deletesKeys = false)
record GroupArgs(
        @Doc("Its id. A new name replaces the group.")
                @Id
                @Required
                @Matches(value = AccessNames.PLAIN, fix = AccessNames.PLAIN_FIX)
                @Nullable
                String name,
        @Doc("A note about it.") @Pve(value = "comment", as = AccessMeanings.Note.class) @Marked @Nullable
                String comment) {}
