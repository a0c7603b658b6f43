package dev.pulumiproxmox.objects.access;

import dev.pulumiproxmox.objects.Endpoint;
import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.objects.Marked;
import dev.pulumiproxmox.objects.Members;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.protocol.model.Secret;
import dev.pulumiproxmox.protocol.model.TakesNumber;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("A user of Proxmox. It has no privileges until an `Acl` grants a role to it, or to one of its groups.")
@Example(
        """
        resources:
          operators:
            type: proxmox:Group
            properties:
              name: operators
          ada:
            type: proxmox:User
            properties:
              name: ada@pve
              firstName: Ada
              groups: ["${operators.name}"]
        """)
@Endpoint(
        kind = "user",
        path = "/access/users",
        id = "userid",
        privilege = "User.Modify",
        aclPath = "/access/groups",
        deletesKeys = false)
record UserArgs(
        @Doc("Its id, with the realm, such as `deploy@pve`. A new name replaces the user.")
                @Id
                @Required
                @Matches(value = AccessNames.USER, fix = AccessNames.USER_FIX)
                @Nullable
                String name,
        @Doc("Groups that it belongs to. Those that others add stay.")
                @Pve("groups")
                @Members
                @Matches(value = AccessNames.PLAIN, fix = AccessNames.PLAIN_FIX)
                @Nullable
                List<String> groups,
        @Doc(
                        "Its password, of 8 to 64 characters, in the realm `pve` only. An API token can set it when it creates the user, but cannot change it.")
                @Pve(value = "password", as = Meaning.Password.class, kept = true)
                @Secret
                @Nullable
                String password,
        @Doc("Whether it and its tokens may log in. Default: true.") @Pve(value = "enable", unset = "1") @Nullable
                Boolean enabled,
        @Doc(AccessMeanings.Expiry.DOC)
                @Pve(value = "expire", unset = "0", as = AccessMeanings.Expiry.class)
                @TakesNumber
                @Nullable
                String expire,
        @Doc("The person's first name.")
                @Pve(value = "firstname", as = AccessMeanings.Note.class)
                @Matches(value = "(?s).{0,1024}", fix = "Use at most 1,024 characters")
                @Nullable
                String firstName,
        @Doc("The person's last name.")
                @Pve(value = "lastname", as = AccessMeanings.Note.class)
                @Matches(value = "(?s).{0,1024}", fix = "Use at most 1,024 characters")
                @Nullable
                String lastName,
        @Doc("The address to which Proxmox sends its notifications.")
                @Pve("email")
                @Matches(
                        value = "|(?=.{1,254}$)(?U:[\\w+~-]+(\\.[\\w+~-]+)*)@[a-zA-Z0-9-]+(\\.[a-zA-Z0-9-]+)*",
                        fix = "Give one address, such as ada@example.com")
                @Nullable
                String email,
        @Doc("A note about it.")
                @Pve(value = "comment", as = AccessMeanings.Note.class)
                @Marked
                @Matches(value = "(?s).{0,1990}", fix = "Use at most 1,990 characters")
                @Nullable
                String comment,
        @Doc("The keys for a realm that demands a second factor.")
                @Pve(value = "keys", as = AccessMeanings.FactorKeys.class)
                @Secret
                @Matches(value = "[0-9a-zA-Z!=]*", fix = "Use letters, digits, ! and =")
                @Nullable
                String keys) {}
