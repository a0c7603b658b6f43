package dev.pulumiproxmox.simulator.api;

import dev.pulumiproxmox.simulator.access.Accounts;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.AccessFormats;
import java.util.List;

/** Proxmox's checks of who may see or change the user that {@code userid} names. */
final class UserGuards {
    private static final String GROUPS = "/access/groups";

    private UserGuards() {}

    static void requireRealm(Call call) {
        AccessFormats.checkUserId(call.get("userid"));
        call.caller().require("/access/realm/" + Accounts.realmOf(call.get("userid")), "Realm.AllocateUser");
    }

    /** Without the right on all groups, a caller must name groups, and have it on each. */
    static void requireNamedGroups(Call call) {
        List<String> groups = Text.list(call.params().get("groups"));
        if (groups.isEmpty()) {
            call.caller().require(GROUPS, "User.Modify");
        } else if (!call.caller().has(GROUPS, "User.Modify")) {
            groups.forEach(group -> call.caller().require(GROUPS + "/" + group, "User.Modify"));
        }
    }

    /** Anyone can find out that a user is missing. */
    static void requireExisting(Call call) {
        requireExisting(call.accounts(), call.get("userid"));
    }

    static void requireExisting(Accounts accounts, String user) {
        ApiError.failIf(!accounts.users.containsKey(user), "no such user ('" + user + "')");
    }

    static void requireOnUser(Call call, String privileges) {
        requireExisting(call);
        if (!hasOnUser(call, call.get("userid"), privileges)) {
            throw ApiError.forbidden("");
        }
    }

    /** A token is not its user, and a missing user is a lack of permission. */
    static void requireSelfOrManager(Call call) {
        String user = call.get("userid");
        AccessFormats.checkUserId(user);
        if (!call.accounts().users.containsKey(user)
                || !(call.caller().id().equals(user) || hasOnUser(call, user, "User.Modify"))) {
            throw ApiError.forbidden("");
        }
    }

    /** One of the privileges on all groups, or on one that the user is in. */
    static boolean hasOnUser(Call call, String user, String privileges) {
        return call.caller().hasAny(GROUPS, privileges)
                || call.accounts().groupsOf(user).stream()
                        .anyMatch(group -> call.caller().hasAny(GROUPS + "/" + group, privileges));
    }
}
