package dev.pulumiproxmox.simulator.access;

import dev.pulumiproxmox.simulator.core.Release;
import dev.pulumiproxmox.simulator.core.Timeline;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The users, roles, ACLs and pools, and the privileges that follow from them. */
public record Access(Accounts accounts, Roles roles, Acl acl, Pools pools, Tickets tickets) {
    public Access(Release release, Timeline timeline) {
        this(new Accounts(timeline), new Roles(release), new Acl(), new Pools(), new Tickets(timeline));
    }

    public Caller caller(String id) {
        return new Caller(this, id);
    }

    /** Each privilege on a path, and whether it propagates. */
    public Map<String, Boolean> privileges(String id, String path) {
        Map<String, Boolean> privileges = granted(effective(id), path);
        Map<String, Boolean> ofUser = granted(Accounts.userOf(id), path);
        privileges.keySet().retainAll(ofUser.keySet());
        privileges.replaceAll((privilege, propagates) -> propagates && ofUser.getOrDefault(privilege, false));
        return privileges;
    }

    private Map<String, Boolean> granted(String id, String path) {
        var privileges = new TreeMap<String, Boolean>();
        rolesOf(id, path).forEach((role, propagates) -> roles.privileges(role)
                .forEach(privilege -> privileges.merge(privilege, propagates, Boolean::logicalOr)));
        return privileges;
    }

    boolean holds(String id, String path, String privilege) {
        return Stream.of(Accounts.userOf(id), effective(id))
                .distinct()
                .allMatch(holder -> rolesOf(holder, path).keySet().stream()
                        .anyMatch(role -> roles.privileges(role).contains(privilege)));
    }

    /** A token that is not separated stands for its user. */
    private String effective(String id) {
        return accounts.isSeparatedToken(id) ? id : Accounts.userOf(id);
    }

    private Map<String, Boolean> rolesOf(String id, String path) {
        if (id.equals(Accounts.ROOT)) {
            return Map.of("Administrator", true);
        }
        List<String> groups = accounts.groupsOf(id);
        var found = acl.roles(id, groups, path);
        for (String pool : pools.withVolume(path)) {
            acl.roles(id, groups, "/pool/" + pool).keySet().forEach(role -> found.putIfAbsent(role, false));
        }
        return found.containsKey("NoAccess") ? Map.of() : found;
    }
}
