package dev.pulumiproxmox.objects.access;

import dev.pulumiproxmox.objects.Endpoint;
import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.objects.Members;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.settings.Pve;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("A named set of privileges, which an `Acl` can grant.")
@Example(
        """
        resources:
          power:
            type: proxmox:Role
            properties:
              name: PowerOnly
              privileges: [VM.Audit, VM.PowerMgmt]
        """)
@Endpoint(
        kind = "role",
        path = "/access/roles",
        id = "roleid",
        privilege = "Sys.Modify",
        aclPath = "/access",
        deletesKeys = false)
record RoleArgs(
        @Doc("Its id, which may not start with `PVE`. A new name replaces the role.")
                @Id
                @Required
                @Matches(value = AccessNames.PLAIN, fix = AccessNames.PLAIN_FIX)
                @Nullable
                String name,
        @Doc("Its privileges, in any order. Those that others add stay.")
                @Pve("privs")
                @Members
                @Matches(value = "[A-Za-z]+(\\.[A-Za-z]+)+", fix = "Give one privilege in each item, such as VM.Audit")
                @Nullable
                List<String> privileges) {}
