package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.flag;
import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.matching;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.access.Accounts;
import dev.pulumiproxmox.simulator.access.Acl;
import dev.pulumiproxmox.simulator.access.Roles;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.ArrayList;
import java.util.List;

/** Users, tokens, roles and ACLs. */
final class AccountApi {
    private static final String TOKEN = "/access/users/{userid}/token/{tokenid}";

    private AccountApi() {}

    static void register(Router router) {
        router.on("GET", "/access/users")
                .takes(new Schema().flags("enabled full"))
                .returns(call -> accounts(call).users().stream()
                        .filter(user -> user.equals(call.caller().id())
                                || call.caller().hasAny("/access/groups", "User.Modify Sys.Audit"))
                        .map(user -> Row.of("userid", user).with("enable", true).with("expire", 0))
                        .toList());
        router.on("POST", "/access/users")
                .needs("/access/groups", "User.Modify")
                .takes(Schema.of(
                                "userid",
                                matching("[^\\s:/!]+@[A-Za-z][\\w.-]+").required())
                        .with("password", text().minLength(8).maxLength(64))
                        .with("comment email firstname lastname", text()))
                .runs(call -> accounts(call).addUser(call.get("userid"), call.find("password")));
        router.on("DELETE", "/access/users/{userid}")
                .needs("/access/groups", "User.Modify")
                .runs(call -> accounts(call).removeUser(call.get("userid")));
        router.on("POST", TOKEN)
                .guardedBy(AccountApi::requireOwnAccount)
                .takes(Schema.of("comment", text())
                        .with("expire", integer().min(0))
                        .flags("privsep"))
                .returns(AccountApi::addToken);
        router.on("DELETE", TOKEN).guardedBy(AccountApi::requireOwnAccount).runs(call -> accounts(call)
                .removeToken(call.get("userid") + "!" + call.get("tokenid")));
        router.on("GET", "/access/roles").returns(call -> roles(call).names().stream()
                .map(role -> Row.of("roleid", role)
                        .with("privs", String.join(",", roles(call).privileges(role)))
                        .with("special", roles(call).isBuiltIn(role)))
                .toList());
        router.on("POST", "/access/roles")
                .needs("/access", "Sys.Modify")
                .takes(Schema.of("roleid", matching("[\\w.-]+").required()).with("privs", text()))
                .runs(AccountApi::addRole);
        router.on("PUT", "/access/roles/{roleid}")
                .needs("/access", "Sys.Modify")
                .takes(Schema.of("privs", text()).with("append", flag().requiring("privs")))
                .runs(AccountApi::changeRole);
        router.on("GET", "/access/acl").returns(call -> call.cluster().access.acl().entries().stream()
                .filter(entry -> call.caller().has("/access", "Sys.Audit"))
                .map(entry -> Row.of("path", entry.path())
                        .with("ugid", entry.id())
                        .with("type", entry.id().contains("!") ? "token" : "user")
                        .with("roleid", entry.role())
                        .with("propagate", entry.propagates()))
                .toList());
        router.on("PUT", "/access/acl")
                .guardedBy(call -> call.caller().require(Acl.normalize(call.get("path")), "Permissions.Modify"))
                .takes(Schema.of("path roles", text().required())
                        .with("users tokens", text())
                        .flags("propagate delete"))
                .runs(AccountApi::changeAcl);
    }

    private static void requireOwnAccount(Call call) {
        if (!call.caller().id().equals(call.get("userid"))) {
            call.caller().require("/access/groups", "User.Modify");
        }
    }

    private static Row addToken(Call call) {
        String id = call.get("userid") + "!" + call.get("tokenid");
        boolean separated = call.allows("privsep", "1");
        return Row.of("full-tokenid", id)
                .with("value", accounts(call).addToken(id, separated))
                .with("info", Row.of("privsep", separated));
    }

    private static void addRole(Call call) {
        String role = call.get("roleid");
        if (role.matches("(?i)PVE.*")) {
            throw ApiError.badParameter(
                    "roleid", "cannot use role ID starting with the (case-insensitive) 'PVE' namespace");
        }
        ApiError.failIf(roles(call).names().contains(role), "create role failed: role '" + role + "' already exists");
        roles(call).define(role, Text.list(call.params().get("privs")));
    }

    private static void changeRole(Call call) {
        String role = call.get("roleid");
        ApiError.failIf(!roles(call).names().contains(role), "update role failed: role '" + role + "' does not exist");
        var privileges = new ArrayList<>(Text.list(call.params().get("privs")));
        if (call.isOn("append")) {
            privileges.addAll(roles(call).privileges(role));
        }
        roles(call).define(role, privileges);
    }

    private static void changeAcl(Call call) {
        List<String> ids = Text.list(
                call.find("users").orElse("") + "," + call.find("tokens").orElse(""));
        if (ids.isEmpty()) {
            throw ApiError.badParameter("users", "either 'users', 'groups' or 'tokens' is required.");
        }
        if (!call.isOn("delete") && !Acl.isValid(Acl.normalize(call.get("path")))) {
            throw ApiError.badParameter("path", "invalid ACL path '" + call.get("path") + "'");
        }
        var entries = new ArrayList<Acl.Entry>();
        for (String role : Text.list(call.get("roles"))) {
            ApiError.failIf(
                    !roles(call).names().contains(role), "ACL update failed: role '" + role + "' does not exist");
            for (String id : ids) {
                ApiError.failIf(!accounts(call).exists(id), "ACL update failed: user '" + id + "' does not exist");
                entries.add(new Acl.Entry(Acl.normalize(call.get("path")), id, role, call.allows("propagate", "1")));
            }
        }
        Acl acl = call.cluster().access.acl();
        entries.forEach(call.isOn("delete") ? acl::revoke : acl::grant);
    }

    private static Accounts accounts(Call call) {
        return call.cluster().access.accounts();
    }

    private static Roles roles(Call call) {
        return call.cluster().access.roles();
    }
}
