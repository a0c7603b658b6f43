package dev.pulumiproxmox.simulator.access;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Which roles a user, group or token has on which paths. */
public final class Acl {
    /** What comes before the name of a group in the id of an entry. */
    public static final String GROUP_PREFIX = "@";

    /** Path, then user or token, then role, then whether the role propagates. */
    private final Map<String, Map<String, Map<String, Boolean>>> entries = new HashMap<>();

    private static final Pattern VALID_PATH = Pattern.compile(String.join(
                    "|",
                    "/",
                    "/access(/(groups|realm)(/NAME)?)?",
                    "/nodes(/NAME)?",
                    "/pool(/NAME){0,3}",
                    "/sdn(/(controllers|dns|fabrics|ipams|prefix-lists|route-maps)(/NAME)?)?",
                    "/sdn/zones(/NAME(/NAME(/[1-9]\\d{0,3})?)?)?",
                    "/storage(/NAME)?",
                    "/vms(/[1-9]\\d{2,})?",
                    "/mapping(/NAME){0,2}")
            .replace("NAME", "[\\w.-]+"));

    public record Entry(String path, String id, String role, boolean propagates) {}

    public static String normalize(String path) {
        String clean = ("/" + path).replaceAll("/+", "/");
        return clean.length() > 1 && clean.endsWith("/") ? clean.substring(0, clean.length() - 1) : clean;
    }

    /** Whether a normalized path has one of the forms that ACLs are kept for. What it names need not exist. */
    public static boolean isValid(String path) {
        return VALID_PATH.matcher(path).matches();
    }

    public void grant(Entry entry) {
        rolesAt(entry).put(entry.role(), entry.propagates());
    }

    public void revoke(Entry entry) {
        rolesAt(entry).remove(entry.role());
    }

    public void revokeIf(Predicate<Entry> filter) {
        entries().stream().filter(filter).forEach(this::revoke);
    }

    public void forget(String path) {
        entries.remove(path);
    }

    public Set<String> paths() {
        return entries.keySet();
    }

    public List<Entry> entries() {
        var all = new ArrayList<Entry>();
        entries.forEach((path, byId) -> byId.forEach(
                (id, roles) -> roles.forEach((role, propagates) -> all.add(new Entry(path, id, role, propagates)))));
        return all;
    }

    /** Roles that are given on a path replace all those above it, and a user's own replace those of its groups. */
    Map<String, Boolean> roles(String id, List<String> groups, String path) {
        for (String at = path; ; at = at.substring(0, Math.max(1, at.lastIndexOf('/')))) {
            Map<String, Boolean> roles = given(List.of(id), at, path);
            if (roles.isEmpty() && !groups.isEmpty()) {
                roles = given(groups.stream().map(GROUP_PREFIX::concat).toList(), at, path);
            }
            if (!roles.isEmpty() || at.equals("/")) {
                return roles;
            }
        }
    }

    /** The roles that are given at one path and reach another. */
    private Map<String, Boolean> given(List<String> ids, String at, String path) {
        var roles = new HashMap<String, Boolean>();
        for (String id : ids) {
            entries.getOrDefault(at, Map.of()).getOrDefault(id, Map.of()).forEach((role, propagates) -> {
                if (propagates || at.equals(path)) {
                    roles.merge(role, propagates, Boolean::logicalOr);
                }
            });
        }
        return roles;
    }

    private Map<String, Boolean> rolesAt(Entry entry) {
        return entries.computeIfAbsent(entry.path(), path -> new HashMap<>())
                .computeIfAbsent(entry.id(), id -> new HashMap<>());
    }
}
