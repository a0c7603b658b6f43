package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.api.Operation.CREATE;
import static dev.pulumiproxmox.simulator.api.Operation.DELETE;
import static dev.pulumiproxmox.simulator.api.Operation.LIST;
import static dev.pulumiproxmox.simulator.api.Operation.READ;
import static dev.pulumiproxmox.simulator.api.Operation.UPDATE;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.access.Accounts;
import dev.pulumiproxmox.simulator.access.Acl;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.schema.AccessFormats;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.List;

/** Groups of users. */
final class GroupApi {
    private static final String GROUPS = "/access/groups";

    private GroupApi() {}

    static void register(Router router) {
        new ObjectKind(GROUPS, "groupid", AccessFormats.GROUP_ID, call -> call.accounts().groups)
                .fields(Schema.of("comment", text()))
                .rewrites("comment", Accounts::asStored)
                .withoutEmptyText()
                .needs(GROUPS, "Group.Allocate", CREATE, UPDATE, DELETE)
                .needs(GROUPS, "Sys.Audit Group.Allocate", READ)
                .listsOnly(group ->
                        group.call().caller().hasAny(GROUPS + "/" + group.id(), "User.Modify Sys.Audit Group.Allocate"))
                .missing("group '%s' does not exist", READ, UPDATE, DELETE)
                .exists("group '%s' already exists")
                .failsAs("create group failed: ", CREATE)
                .failsAs("update group failed: ", UPDATE)
                .failsAs("delete group failed: ", DELETE)
                .rule(group -> group.values().with("users", String.join(",", members(group))), LIST)
                .rule(group -> group.values().with("members", members(group)), READ)
                .then(GroupApi::dissolve, DELETE)
                .register(router);
    }

    private static List<String> members(ObjectCall group) {
        return group.call().accounts().membersOf(group.id());
    }

    private static void dissolve(ObjectCall group) {
        for (Row user : group.call().accounts().users.values()) {
            user.with(
                    "groups",
                    user.items("groups").stream()
                            .filter(other -> !other.equals(group.id()))
                            .toList());
        }
        group.cluster().access.acl().revokeIf(entry -> entry.id().equals(Acl.GROUP_PREFIX + group.id()));
    }
}
