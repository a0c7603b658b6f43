package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.api.Operation.CREATE;
import static dev.pulumiproxmox.simulator.api.Operation.DELETE;
import static dev.pulumiproxmox.simulator.api.Operation.LIST;
import static dev.pulumiproxmox.simulator.api.Operation.READ;
import static dev.pulumiproxmox.simulator.api.Operation.UPDATE;
import static dev.pulumiproxmox.simulator.schema.Field.flag;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.access.Roles;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.AccessFormats;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.List;
import java.util.TreeSet;

/** Roles. Each is stored as it is read: its privileges are the keys of its row. */
final class RoleApi {
    private RoleApi() {}

    static void register(Router router) {
        new ObjectKind("/access/roles", "roleid", AccessFormats.ROLE_ID, call -> roles(call)
                        .all())
                .takes(Schema.of("privs", text()), CREATE, UPDATE)
                .takes(Schema.of("append", flag().requiring("privs")), UPDATE)
                .needs("/access", "Sys.Modify", CREATE, UPDATE, DELETE)
                .checks(call -> roles(call).checkPrivileges(privileges(call)), CREATE, UPDATE)
                .checks(RoleApi::checkNamespace, CREATE)
                .checks(call -> checkCustom(call, "modified"), UPDATE)
                .checks(call -> checkCustom(call, "deleted"), DELETE)
                .missing("role '%s' does not exist", READ, UPDATE, DELETE)
                .exists("role '%s' already exists")
                .failsAs("create role failed: ", CREATE)
                .failsAs("update role failed: ", UPDATE)
                .failsAs("delete role failed: ", DELETE)
                .rule(RoleApi::setPrivileges, CREATE, UPDATE)
                .rule(RoleApi::summarize, LIST)
                .then(
                        role -> role.cluster().access.acl().revokeIf(entry -> entry.role()
                                .equals(role.id())),
                        DELETE)
                .register(router);
    }

    private static void checkNamespace(Call call) {
        if (call.get("roleid").matches("(?i)PVE.*")) {
            throw ApiError.badParameter(
                    "roleid", "cannot use role ID starting with the (case-insensitive) 'PVE' namespace");
        }
    }

    private static void checkCustom(Call call, String action) {
        String role = call.get("roleid");
        ApiError.failIf(roles(call).isBuiltIn(role), "auto-generated role '" + role + "' cannot be " + action);
    }

    private static void setPrivileges(ObjectCall role) {
        if (!role.call().isOn("append")) {
            role.values().clear();
        }
        privileges(role.call()).forEach(privilege -> role.values().with(privilege, true));
    }

    private static void summarize(ObjectCall role) {
        role.values().keySet().removeAll(role.before().keySet());
        role.values()
                .with("privs", String.join(",", new TreeSet<>(role.before().keySet())))
                .with("special", roles(role.call()).isBuiltIn(role.id()));
    }

    private static List<String> privileges(Call call) {
        return Text.list(call.params().get("privs"));
    }

    private static Roles roles(Call call) {
        return call.cluster().access.roles();
    }
}
