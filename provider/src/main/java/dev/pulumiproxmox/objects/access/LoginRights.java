package dev.pulumiproxmox.objects.access;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Works out a login's privileges as Proxmox does, so that a change can be tried before it is made. It sends no request.
 *
 * @param login a user's id, or a token's
 * @param separated whether the login is a token with privilege separation
 * @param groups those of its user
 */
record LoginRights(
        String login, boolean separated, Set<String> groups, List<Grant> grants, Map<String, Set<String>> roles) {
    /** No resource needs these. */
    private static final Pattern NEVER_NEEDED = Pattern.compile(
            "VM\\.(Console|Replicate|Snapshot.*|GuestAgent\\.FileSystemMgmt)|Sys\\.(PowerMgmt|Syslog|Incoming)|Realm\\.Allocate|SDN\\.Allocate");

    /** The families of privileges that have an effect under each top-level path. */
    private static final Map<String, String> FAMILIES = Map.of(
            "vms", "VM",
            "storage", "Datastore",
            "pool", "Pool|VM|Datastore",
            "nodes", "Sys",
            "sdn", "SDN",
            "mapping", "Mapping",
            "access", "Sys|User|Group|Realm");

    LoginRights withSeparation(boolean on) {
        return new LoginRights(login, on, groups, grants, roles);
    }

    LoginRights withGroups(Collection<String> others) {
        return new LoginRights(login, separated, Set.copyOf(others), grants, roles);
    }

    LoginRights without(Predicate<Grant> removed) {
        return new LoginRights(
                login,
                separated,
                groups,
                grants.stream().filter(removed.negate()).toList(),
                roles);
    }

    LoginRights with(Grant grant) {
        List<Grant> all = Stream.concat(without(grant::isSameEntry).grants.stream(), Stream.of(grant))
                .toList();
        return new LoginRights(login, separated, groups, all, roles);
    }

    LoginRights withRole(String role, Collection<String> privileges) {
        Map<String, Set<String>> all = new HashMap<>(roles);
        all.put(role, Set.copyOf(privileges));
        return new LoginRights(login, separated, groups, grants, all);
    }

    LoginRights withNewRole(String role, Collection<String> privileges) {
        return roles.containsKey(role) ? this : withRole(role, privileges);
    }

    /** The first place where the login has privileges that it may need, and would not have them afterwards. */
    Optional<String> lossIn(LoginRights after) {
        return Stream.concat(grants.stream(), after.grants.stream())
                .map(Grant::path)
                .distinct()
                .sorted()
                .flatMap(path -> Stream.of(true, false).flatMap(exact -> lossAt(path, exact, after).stream()))
                .findFirst();
    }

    private Optional<String> lossAt(String path, boolean exact, LoginRights after) {
        // Nothing lies below a guest, a storage or a node.
        if (!exact && path.matches("/(vms|storage|nodes)/.+")) return Optional.empty();
        String families = FAMILIES.getOrDefault(path.replaceFirst("^/([^/]*).*", "$1"), "\\w+");
        Set<String> kept = after.privileges(path, exact);
        List<String> lost = privileges(path, exact).stream()
                .filter(privilege -> !kept.contains(privilege)
                        && privilege.matches("(Permissions|" + families + ")\\..*")
                        && !NEVER_NEEDED.matcher(privilege).matches())
                .sorted()
                .toList();
        return describe(lost, (exact ? " on " : " below ") + path);
    }

    /** What the login has on a storage through one pool alone. */
    Optional<String> lossOnStorage(String storage, String pool, List<String> otherPools) {
        String path = "/storage/" + storage;
        Set<String> kept = privileges(path, true);
        otherPools.forEach(other -> kept.addAll(privileges("/pool/" + other, true)));
        List<String> lost = privileges("/pool/" + pool, true).stream()
                .filter(privilege -> privilege.startsWith("Datastore.") && !kept.contains(privilege))
                .sorted()
                .toList();
        return describe(lost, " on " + path);
    }

    private static Optional<String> describe(List<String> lost, String where) {
        if (lost.isEmpty()) return Optional.empty();
        String first = lost.stream().limit(4).collect(Collectors.joining(", "));
        return Optional.of(first + (lost.size() > 4 ? " and " + (lost.size() - 4) + " more" : "") + where);
    }

    /** A token with privilege separation has what both it and its user have. */
    private Set<String> privileges(String path, boolean exact) {
        String user = AccessNames.userOf(login);
        Set<String> held = user.equals(AccessNames.ROOT)
                ? new HashSet<>(roles.getOrDefault("Administrator", Set.of()))
                : granted(
                        path,
                        exact,
                        grant -> grant.isTo("user", user),
                        grant -> grant.type().equals("group") && groups.contains(grant.subject()));
        if (separated) held.retainAll(granted(path, exact, grant -> grant.isTo("token", login), grant -> false));
        return held;
    }

    /** The nearest grants replace all those above them. On one path, a user's own replace those of its groups. */
    private Set<String> granted(String path, boolean exact, Predicate<Grant> own, Predicate<Grant> ofGroups) {
        Comparator<Grant> precedence =
                Comparator.<Grant>comparingInt(grant -> grant.path().length()).thenComparing(own::test);
        List<Grant> reaching = grants.stream()
                .filter(own.or(ofGroups))
                .filter(grant -> grant.path().equals(path)
                        ? exact || grant.propagate()
                        : grant.propagate() && (grant.path().equals("/") || path.startsWith(grant.path() + "/")))
                .toList();
        List<String> held = reaching.stream()
                .filter(grant -> reaching.stream().noneMatch(other -> precedence.compare(other, grant) > 0))
                .map(Grant::role)
                .toList();
        return held.stream()
                .filter(role -> !held.contains("NoAccess"))
                .flatMap(role -> roles.getOrDefault(role, Set.of()).stream())
                .collect(Collectors.toCollection(HashSet::new));
    }
}
