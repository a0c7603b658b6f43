package dev.pulumiproxmox.protocol;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import java.util.Set;

/** What a diff found. Whether a path is added, changed or deleted follows from the inputs. */
public record Changes(Set<PropertyPath> updates, Set<PropertyPath> replaces, boolean deleteBeforeReplace) {
    public static final Changes NONE = new Changes(Set.of(), Set.of(), false);
}
