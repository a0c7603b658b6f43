package dev.pulumiproxmox.objects.access;

import dev.pulumiproxmox.objects.Endpoint;
import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.objects.Marked;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.protocol.model.TakesNumber;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("An API token of a user. Proxmox shows its secret once, so the output `value` is the only copy.")
@Example(
        """
        resources:
          monitor:
            type: proxmox:User
            properties:
              name: monitor@pve
          token:
            type: proxmox:ApiToken
            properties:
              user: ${monitor.name}
              name: exporter
              privilegeSeparation: false
        outputs:
          apiToken: ${token.value}
        """)
@Endpoint(
        kind = "API token",
        path = "/access/users",
        id = "tokenid",
        privilege = "User.Modify",
        aclPath = "/access/groups",
        deletesKeys = false)
record ApiTokenArgs(
        @Doc("The user that it belongs to, such as `deploy@pve`. Another user replaces the token.")
                @Id
                @Required
                @Matches(value = AccessNames.USER, fix = AccessNames.USER_FIX)
                @Nullable
                String user,
        @Doc("Its name. A new name replaces the token, and so gives it a new secret.")
                @Id
                @Required
                @Matches(
                        value = AccessNames.TOKEN_NAME,
                        fix = "Start with a letter, and use two or more letters, digits, dots, hyphens and underscores")
                @Nullable
                String name,
        @Doc(
                        "If true, it has only the privileges that are granted both to it and to its user. If false, it has all of its user's. Default: true.")
                @Pve(value = "privsep", unset = "1")
                @Nullable
                Boolean privilegeSeparation,
        @Doc(AccessMeanings.Expiry.DOC)
                @Pve(value = "expire", unset = "0", as = AccessMeanings.Expiry.class)
                @TakesNumber
                @Nullable
                String expire,
        @Doc("A note about it.") @Pve(value = "comment", as = AccessMeanings.Note.class) @Marked @Nullable
                String comment) {}
