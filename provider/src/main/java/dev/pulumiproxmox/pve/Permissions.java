package dev.pulumiproxmox.pve;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What the configured token or user may do. In doubt it says yes, and leaves the refusal to Proxmox. */
public final class Permissions {
    private final Credentials credentials;
    /** By path, each privilege held there and whether it propagates. */
    private final Map<String, Map<String, Boolean>> paths;

    public Permissions(Credentials credentials, Map<String, Map<String, Boolean>> paths) {
        this.credentials = credentials;
        this.paths = paths;
    }

    static Permissions of(Credentials credentials, JsonNode json) {
        Map<String, Map<String, Boolean>> paths = new HashMap<>();
        for (var path : json.properties()) {
            paths.put(
                    path.getKey(),
                    path.getValue()
                            .propertyStream()
                            .collect(Collectors.toMap(
                                    Map.Entry::getKey, held -> held.getValue().asInt() != 0)));
        }
        return new Permissions(credentials, paths);
    }

    /** Names the login, such as "API token a@pve!b" or "user a@pve". */
    public String holder() {
        return credentials.toString();
    }

    /** Whether this is the root@pam login itself. Proxmox does not count root's tokens. */
    public boolean isRoot() {
        return credentials instanceof Credentials.Password && credentials.id().equals("root@pam");
    }

    /** A pool's privileges count for its present members only: for a new VM, ask about {@code /pool/NAME} too. */
    public boolean has(String path, String privilege) {
        return isRoot() || held(path).contains(privilege);
    }

    public boolean hasAny(String path, String... privileges) {
        return List.of(privileges).stream().anyMatch(privilege -> has(path, privilege));
    }

    /** Whether the privilege is held on some path below this one. */
    public boolean hasBelow(String path, String privilege) {
        return paths.entrySet().stream()
                .anyMatch(entry -> entry.getKey().startsWith(path + "/")
                        && entry.getValue().containsKey(privilege));
    }

    /** If this is false, lists leave the storage out even if it exists. */
    public boolean maySeeStorage(String storage) {
        return hasAny("/storage/" + storage, "Datastore.Audit", "Datastore.AllocateSpace");
    }

    /** If this is false, lists leave the VM out even if it exists. */
    public boolean maySeeVm(int vmId) {
        return has("/vms/" + vmId, "VM.Audit");
    }

    /** If this is false, lists leave the bridge out even if it exists. */
    public boolean maySeeBridge(String bridge) {
        return hasAny("/sdn/zones/localnetwork/" + bridge, "SDN.Audit", "SDN.Use");
    }

    private Set<String> held(String path) {
        Map<String, Boolean> exact = paths.get(path);
        if (exact != null) return exact.keySet();
        // The nearest entry that propagates replaces all those above it.
        for (String above = path; !above.equals("/"); ) {
            above = above.substring(0, Math.max(1, above.lastIndexOf('/')));
            Set<String> inherited = paths.getOrDefault(above, Map.of()).entrySet().stream()
                    .filter(Map.Entry::getValue)
                    .map(Map.Entry::getKey)
                    .collect(Collectors.toSet());
            if (!inherited.isEmpty()) return inherited;
        }
        return Set.of();
    }

    /**
     * Shell lines that add these privileges, by path, and no others. Each role repeats what is already held on its path,
     * because an entry there replaces the inherited ones.
     */
    public List<String> commandsToGrant(Map<String, ? extends Set<String>> missing) {
        boolean token = credentials instanceof Credentials.Token;
        List<String> commands = new ArrayList<>();
        Set<String> roles = new TreeSet<>();
        Map<String, Set<String>> granted = new TreeMap<>();
        new TreeMap<>(missing).forEach((path, privileges) -> {
            Set<String> all = new TreeSet<>(held(path));
            all.addAll(privileges);
            granted.forEach((above, given) -> {
                if (above.equals("/") || path.startsWith(above + "/")) all.addAll(given);
            });
            granted.put(path, privileges);
            String list = String.join(",", all);
            String role = "Pulumi-%08x".formatted(list.hashCode());
            if (roles.add(role)) commands.add("pveum role add " + role + " --privs " + list);
            commands.add("pveum acl modify %s --roles %s --%s '%s'"
                    .formatted(path, role, token ? "tokens" : "users", credentials.id()));
        });
        if (token && !commands.isEmpty()) {
            String user = credentials.id().substring(0, credentials.id().lastIndexOf('!'));
            commands.add("# A token never has more than its user. If " + user
                    + " lacks these too, repeat the acl lines with --users " + user);
        }
        return commands;
    }
}
