package dev.pulumiproxmox.objects.access;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The privileges that the program gives its roles, for the preview of a grant whose role is yet to be created. */
final class DeclaredRoles {
    private final Map<String, Set<String>> byName = new ConcurrentHashMap<>();

    void add(RoleArgs role) {
        if (role.name() != null && role.privileges() != null) byName.put(role.name(), Set.copyOf(role.privileges()));
    }

    /** Empty if the program does not declare them, or if they are not known yet. */
    Optional<Set<String>> privilegesOf(String role) {
        return Optional.ofNullable(byName.get(role));
    }
}
