package dev.pulumiproxmox.objects.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.SharedRead;
import dev.pulumiproxmox.settings.Spellings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The lists of users, groups, roles and grants, which the resources of a run share. Proxmox filters all but the roles. */
record AccessLists(ObjectCall<?> call) {
    /** Proxmox keeps them all in one file, and a change to one can remove another. */
    static final String LOCK = "users, groups, roles and pools";

    /**
     * A user as the list shows it.
     *
     * @param tokens for each token's name, whether it has privilege separation
     */
    record Account(Set<String> groups, Map<String, Boolean> tokens) {
        static Account of(JsonNode user) {
            return new Account(
                    Set.copyOf(Spellings.words(user.path("groups").asText(""))),
                    user.path("tokens")
                            .valueStream()
                            .collect(Collectors.toMap(
                                    token -> token.path("tokenid").asText(),
                                    token -> token.path("privsep").asInt(1) != 0)));
        }
    }

    SharedRead<Map<String, Account>> users() {
        return index(
                ApiRequest.get("list the users", ApiPath.of("access", "users")).with("full", true),
                "userid",
                Account::of);
    }

    /** The privileges of each role. */
    SharedRead<Map<String, Set<String>>> roles() {
        return index(
                ApiRequest.get("list the roles", ApiPath.of("access", "roles")),
                "roleid",
                role -> Set.copyOf(Spellings.words(role.path("privs").asText(""))));
    }

    SharedRead<List<Grant>> grants() {
        return call.cluster()
                .shared(
                        ApiRequest.get("list the grants", ApiPath.of("access", "acl")),
                        list -> list.valueStream().map(Grant::of).toList());
    }

    boolean seesAllUsers() {
        return call.preflight().permissions().hasAny("/access/groups", "Sys.Audit", "User.Modify");
    }

    void checkUser(PropertyPath path, String user) {
        if (seesAllUsers()) call.preflight().exists(path, ObjectName.user(user), users(), Map::keySet);
    }

    void checkToken(PropertyPath path, String id) {
        if (!seesAllUsers()) return;
        call.preflight().exists(path, ObjectName.token(id), users(), users -> users.entrySet().stream()
                .flatMap(user -> user.getValue().tokens().keySet().stream().map(name -> user.getKey() + "!" + name))
                .toList());
    }

    void checkGroup(PropertyPath path, String group) {
        if (!call.preflight()
                .permissions()
                .hasAny("/access/groups/" + group, "Sys.Audit", "User.Modify", "Group.Allocate")) return;
        ApiRequest request = ApiRequest.get("list the groups", ApiPath.of("access", "groups"));
        call.preflight()
                .exists(
                        path,
                        ObjectName.group(group),
                        call.cluster().shared(request, list -> list.findValuesAsText("groupid")),
                        groups -> groups);
    }

    /** Proxmox takes a user of any realm, but one of a realm that does not exist can never log in. */
    void checkRealm(PropertyPath path, String realm) {
        if (realm.equals("pve") || realm.equals("pam")) return;
        ApiRequest request = ApiRequest.get("list the realms", ApiPath.of("access", "domains"));
        List<String> all = call.cluster()
                .shared(request, list -> list.findValuesAsText("realm"))
                .get(call.context());
        if (!all.contains(realm)) {
            call.preflight()
                    .problems()
                    .warning(
                            path,
                            "the cluster has no realm \"" + realm + "\", so this user cannot log in",
                            Preflight.hint(realm, all));
        }
    }

    /** The grants to the call's own user, group or token. */
    List<Grant> grantsTo(String type) {
        return grants().fresh(call.context()).stream()
                .filter(grant -> grant.isTo(type, call.id()))
                .toList();
    }

    /** Warns of the grants that Proxmox is about to delete with their user, group or token. */
    void warnOfGrantsTo(String type) {
        warnOfLoss(grantsTo(type).stream()
                .map(grant -> grant.role() + " on " + grant.path())
                .toList());
    }

    void warnOfLoss(List<String> lost) {
        if (!lost.isEmpty()) {
            call.engine()
                    .warn("Proxmox deletes the grants of the %s with it: %s."
                            .formatted(call.name(), String.join(", ", lost)));
        }
    }

    private <T> SharedRead<Map<String, T>> index(ApiRequest request, String key, Function<JsonNode, T> parser) {
        return call.cluster().shared(request, list -> {
            Map<String, T> byId = new TreeMap<>();
            list.forEach(entry -> byId.put(entry.path(key).asText(), parser.apply(entry)));
            return byId;
        });
    }
}
