package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.api.Operation.CREATE;
import static dev.pulumiproxmox.simulator.api.Operation.DELETE;
import static dev.pulumiproxmox.simulator.api.Operation.LIST;
import static dev.pulumiproxmox.simulator.api.Operation.READ;
import static dev.pulumiproxmox.simulator.api.Operation.UPDATE;
import static dev.pulumiproxmox.simulator.schema.Field.flag;
import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.matching;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.pulumiproxmox.simulator.access.Accounts;
import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.AccessFormats;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Users and their passwords. The realms are {@code pve} and {@code pam}, whose only Unix user is root. */
final class UserApi {
    private static final Set<String> REALMS = Set.of("pam", "pve");
    private static final String SEE = "User.Modify Sys.Audit";

    private UserApi() {}

    static void register(Router router) {
        new ObjectKind("/access/users", "userid", AccessFormats.USER_ID, call -> call.accounts().users)
                .fields(Schema.of("firstname lastname", text().maxLength(1024))
                        .with("comment", text().maxLength(2048))
                        .with("email", AccessFormats.EMAIL)
                        .with("keys", matching("[0-9a-zA-Z!=]{0,4096}"))
                        .with("expire", integer().min(0))
                        .flags("enable"))
                .rewrites("firstname lastname comment keys", Accounts::asStored)
                .withoutEmptyText()
                .takes(Schema.of("groups", AccessFormats.GROUP_IDS), CREATE, UPDATE)
                .takes(Schema.of("password", AccessFormats.PASSWORD), CREATE)
                .takes(Schema.of("append", flag().requiring("groups")), UPDATE)
                .takes(new Schema().flags("enabled full"), LIST)
                .guardedBy(call -> UserGuards.requireOnUser(call, SEE), READ)
                .guardedBy(UserGuards::requireRealm, CREATE, DELETE)
                .guardedBy(UserGuards::requireExisting, UPDATE)
                .guardedBy(UserGuards::requireNamedGroups, CREATE, UPDATE)
                .guardedBy(call -> UserGuards.requireOnUser(call, "User.Modify"), UPDATE, DELETE)
                .listsOnly(user -> user.id().equals(user.call().caller().id())
                        || UserGuards.hasOnUser(user.call(), user.id(), SEE))
                .listsOnly(user -> user.call().allows("enabled", user.before().text("enable")))
                .exists("user '%s' already exists")
                .failsAs("create user failed: ", CREATE)
                .failsAs("update user failed: ", UPDATE)
                .rule(UserApi::initialize, CREATE)
                .rule(UserApi::setGroups, CREATE, UPDATE)
                .rule(UserApi::describe, READ)
                .rule(UserApi::summarize, LIST)
                .then(UserApi::forget, DELETE)
                .register(router);
        router.on("PUT", "/access/password")
                .guardedBy(UserApi::guardPassword)
                .takes(Schema.of("userid", AccessFormats.USER_ID.required())
                        .with("password", AccessFormats.PASSWORD.required())
                        .with("confirmation-password", text().minLength(5).maxLength(64)))
                .runs(UserApi::changePassword);
    }

    private static void initialize(ObjectCall user) {
        user.values().putIfAbsent("enable", 1);
        user.values().putIfAbsent("expire", 0);
        user.call().find("password").ifPresent(password -> setPassword(user.call(), password));
    }

    private static void setGroups(ObjectCall user) {
        user.call().find("groups").map(Text::list).ifPresent(named -> {
            named.forEach(group -> ApiError.failIf(
                    !user.call().accounts().groups.containsKey(group), "no such group '" + group + "'"));
            var groups = new TreeSet<>(named);
            if (user.call().isOn("append")) {
                groups.addAll(user.before().items("groups"));
            }
            user.values().with("groups", List.copyOf(groups));
        });
    }

    private static void describe(ObjectCall user) {
        var tokens = new Row();
        user.call().accounts().tokensOf(user.id()).forEach((name, token) -> tokens.with(name, Map.copyOf(token)));
        user.values()
                .with("groups", user.before().items("groups"))
                .with("tokens", tokens.isEmpty() ? NullNode.getInstance() : tokens);
    }

    private static void summarize(ObjectCall user) {
        String realm = Accounts.realmOf(user.id());
        user.values().with("realm-type", REALMS.contains(realm) ? realm : null).remove("groups");
        if (user.call().isOn("full")) {
            List<Row> tokens = user.call().accounts().tokensOf(user.id()).entrySet().stream()
                    .map(token -> Row.of("tokenid", token.getKey()).withAll(token.getValue()))
                    .toList();
            user.values()
                    .with("groups", String.join(",", user.before().items("groups")))
                    .with("tokens", tokens.isEmpty() ? NullNode.getInstance() : tokens);
        }
    }

    /** Root comes back at once, without its tokens. Its password is the node's, and so it stays. */
    private static void forget(ObjectCall user) {
        user.cluster().access.acl().revokeIf(entry -> Accounts.userOf(entry.id())
                .equals(user.id()));
        user.call().accounts().tokensOf(user.id()).clear();
        if (user.id().equals(Accounts.ROOT)) {
            user.all().put(Accounts.ROOT, Row.of("enable", true));
        } else {
            user.call().accounts().forgetPassword(user.id());
        }
    }

    private static void guardPassword(Call call) {
        if (call.caller().id().contains("!")) {
            throw ApiError.forbidden("URI '/access/password' not available with API token, need proper ticket.\n");
        }
        if (!call.caller().id().equals(call.get("userid"))) {
            UserGuards.requireRealm(call);
            UserGuards.requireOnUser(call, "User.Modify");
        }
    }

    private static void changePassword(Call call) {
        Caller caller = call.caller();
        if (!caller.isRoot()) {
            String confirmation = call.find("confirmation-password")
                    .orElseThrow(() ->
                            ApiError.badParameter("confirmation-password", "password is required to modify user"));
            ApiError.failIf(!call.accounts().hasPassword(caller.id(), confirmation), "invalid credentials");
            if (Accounts.realmOf(call.get("userid")).equals("pam")) {
                throw ApiError.forbidden("");
            }
        }
        setPassword(call, call.get("password"));
    }

    private static void setPassword(Call call, String password) {
        String user = call.get("userid");
        String realm = Accounts.realmOf(user);
        ApiError.failIf(!REALMS.contains(realm), "auth domain '" + realm + "' does not exist");
        ApiError.failIf(
                realm.equals("pam") && !user.equals(Accounts.ROOT),
                "change password failed: user '" + user.replaceFirst("@pam$", "") + "' does not exist");
        call.accounts().setPassword(user, password);
    }
}
