package dev.pulumiproxmox.guest.step;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import java.util.function.Predicate;

/**
 * Which of the guest's own volumes a step frees or renames.
 *
 * @param localOnly whether those on a shared storage stay as they are
 * @param property the one that a refusal names
 * @param action completes "cannot be", such as {@code migrated}
 */
public record FreedVolumes(Predicate<String> slots, boolean localOnly, PropertyPath property, String action) {
    public static final FreedVolumes NONE = new FreedVolumes(slot -> false, false, PropertyPath.ROOT, "changed");
}
