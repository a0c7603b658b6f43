package dev.pulumiproxmox.objects.access;

import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc(
        "Grants one role on one path to a user, a group or an API token. A change to anything but `propagate` replaces it.")
@Example(
        """
        resources:
          operators:
            type: proxmox:Group
            properties:
              name: operators
          grant:
            type: proxmox:Acl
            properties:
              path: /vms
              role: PVEVMUser
              group: ${operators.name}
        """)
record AclArgs(
        @Doc("What the role applies to, such as `/`, `/vms/100`, `/pool/team-a` or `/storage/local`.")
                @Id
                @Required
                @Matches(value = "[A-Za-z0-9._/-]+", fix = AclApi.PATH_FIX)
                @Nullable
                String path,
        @Doc("A built-in role such as `PVEAuditor`, or the name of a `Role`.")
                @Id
                @Required
                @Matches(value = AccessNames.PLAIN, fix = AccessNames.PLAIN_FIX)
                @Nullable
                String role,
        @Doc("The user that gets it, such as `deploy@pve`. Give one of `user`, `group` and `token`.")
                @Id
                @Matches(value = AccessNames.USER, fix = AccessNames.USER_FIX)
                @Nullable
                String user,
        @Doc("The group that gets it.") @Id @Matches(value = AccessNames.PLAIN, fix = AccessNames.PLAIN_FIX) @Nullable
                String group,
        @Doc("The API token that gets it, as `user@realm!name`: the `tokenId` of an `ApiToken`.")
                @Id
                @Matches(
                        value = AccessNames.USER + "!" + AccessNames.TOKEN_NAME,
                        fix = "Give the token's id without its secret, such as deploy@pve!ci")
                @Nullable
                String token,
        @Doc("Whether the role also applies to everything below the path. Default: true.")
                @Pve(value = "propagate", unset = "1")
                @Nullable
                Boolean propagate) {}
