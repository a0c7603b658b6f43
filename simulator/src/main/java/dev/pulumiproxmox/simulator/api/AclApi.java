package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.access.Access;
import dev.pulumiproxmox.simulator.access.Accounts;
import dev.pulumiproxmox.simulator.access.Acl;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.AccessFormats;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The access control list. Its entries have no path of their own. */
final class AclApi {
    private static final List<String> SUBJECTS = List.of("groups", "users", "tokens");

    /** Who may allocate a VM, storage or pool may also pass on their own rights to it. */
    private static final Map<String, String> OWNERS =
            Map.of("vms", " VM.Allocate", "storage", " Datastore.Allocate", "pool", " Pool.Allocate");

    private AclApi() {}

    static void register(Router router) {
        router.on("GET", "/access/acl").returns(call -> call.cluster().access.acl().entries().stream()
                .filter(entry -> call.caller().has("/access", "Sys.Audit")
                        || call.caller().hasAny(entry.path(), privilegesToModify(entry.path())))
                .map(AclApi::describe)
                .toList());
        router.on("PUT", "/access/acl")
                .guardedBy(call -> call.caller().requireAny(path(call), privilegesToModify(path(call))))
                .takes(Schema.of("path", text().required())
                        .with("roles", AccessFormats.ROLE_IDS.required())
                        .with("users", AccessFormats.USER_IDS)
                        .with("groups", AccessFormats.GROUP_IDS)
                        .with("tokens", AccessFormats.TOKEN_IDS)
                        .flags("propagate delete"))
                .runs(AclApi::change);
    }

    private static String privilegesToModify(String path) {
        List<String> segments = Route.segmentsOf(path);
        return "Permissions.Modify" + (segments.size() > 1 ? OWNERS.getOrDefault(segments.get(0), "") : "");
    }

    private static Row describe(Acl.Entry entry) {
        boolean isGroup = entry.id().startsWith(Acl.GROUP_PREFIX);
        String accountType = entry.id().contains("!") ? "token" : "user";
        return Row.of("path", entry.path())
                .with("ugid", entry.id().substring(isGroup ? 1 : 0))
                .with("type", isGroup ? "group" : accountType)
                .with("roleid", entry.role())
                .with("propagate", entry.propagates());
    }

    private static void change(Call call) {
        if (SUBJECTS.stream().allMatch(name -> call.allows(name, ""))) {
            String problem = "either 'users', 'groups' or 'tokens' is required.";
            throw ApiError.badParameters(Map.of("users", problem, "groups", problem, "tokens", problem));
        }
        if (!call.isOn("delete") && !Acl.isValid(path(call))) {
            throw ApiError.badParameter("path", "invalid ACL path '" + call.get("path") + "'");
        }
        var entries = new ArrayList<Acl.Entry>();
        try {
            for (String role : Text.list(call.get("roles"))) {
                checkRole(call, role);
                subjects(call)
                        .forEach(id -> entries.add(new Acl.Entry(path(call), id, role, call.allows("propagate", "1"))));
            }
        } catch (ApiError e) {
            throw e.prefixed("ACL update failed: ");
        }
        entries.removeIf(entry -> entry.id().equals(Accounts.ROOT));
        Acl acl = call.cluster().access.acl();
        entries.forEach(call.isOn("delete") ? acl::revoke : acl::grant);
    }

    private static void checkRole(Call call, String role) {
        Access access = call.cluster().access;
        ApiError.failIf(!access.roles().all().containsKey(role), "role '" + role + "' does not exist");
        Map<String, Boolean> held = access.privileges(call.caller().id(), path(call));
        if (held.containsKey("Permissions.Modify")) {
            return;
        }
        String cannot = "Cannot " + (call.isOn("delete") ? "remove" : "add") + " role '" + role + "' ";
        Set<String> needed = access.roles().privileges(role);
        if (!held.keySet().containsAll(needed)) {
            throw ApiError.badParameter("role", cannot + "- requires 'Permissions.Modify' or superset of privileges.");
        }
        if (call.allows("propagate", "1")
                && !call.isOn("delete")
                && !needed.stream().allMatch(privilege -> held.getOrDefault(privilege, false))) {
            throw ApiError.badParameter(
                    "role",
                    cannot + "with propagation - requires 'Permissions.Modify' or propagated superset of privileges.");
        }
        if (role.equals("NoAccess")) {
            throw ApiError.badParameter("role", cannot + "- requires 'Permissions.Modify'");
        }
    }

    /** The groups, users and tokens of the request, which must exist even for a delete. */
    private static List<String> subjects(Call call) {
        Accounts accounts = call.accounts();
        var ids = new ArrayList<String>();
        for (String group : Text.list(call.params().get("groups"))) {
            ApiError.failIf(!accounts.groups.containsKey(group), "group '" + group + "' does not exist");
            ids.add(Acl.GROUP_PREFIX + group);
        }
        for (String user : Text.list(call.params().get("users"))) {
            ApiError.failIf(!accounts.users.containsKey(user), "user '" + user + "' does not exist");
            ids.add(user);
        }
        for (String token : Text.list(call.params().get("tokens"))) {
            TokenApi.existing(accounts, Accounts.userOf(token), token.substring(token.indexOf('!') + 1));
            ids.add(token);
        }
        return ids;
    }

    private static String path(Call call) {
        return Acl.normalize(call.get("path"));
    }
}
