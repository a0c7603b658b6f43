package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.UserError;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The files that the Images of this run name with {@code fileName}. No two may name the same one. */
final class DeclaredNames {
    /** @param added the copies that the resource does not have yet */
    private record Claim(String name, Set<String> copies, Set<String> added) {}

    private final Map<String, Claim> byUrn = new HashMap<>();

    /** The engine may send the two resources in either order, so whichever comes second fails. */
    synchronized void claim(Call call, Set<String> copies, Set<String> existing) {
        Set<String> added = new HashSet<>(copies);
        added.removeAll(existing);
        byUrn.forEach((urn, other) -> copies.stream()
                .filter(copy -> !urn.equals(call.urn()) && other.copies().contains(copy))
                .filter(copy -> added.contains(copy) || other.added().contains(copy))
                .findFirst()
                .ifPresent(copy -> {
                    throw new UserError(
                            ImageRules.FILE_NAME,
                            "the Images \"%s\" and \"%s\" both name %s".formatted(other.name(), call.name(), copy),
                            "Give each a name of its own, or none");
                }));
        byUrn.put(call.urn(), new Claim(call.name(), copies, added));
    }
}
