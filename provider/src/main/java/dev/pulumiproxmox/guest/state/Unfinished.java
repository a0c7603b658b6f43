package dev.pulumiproxmox.guest.state;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Recorded by a create or update that failed, because the engine's own record of the failure does not survive a
 * refresh.
 *
 * @param birth whether it was a create; the name is a stored key
 * @param owned the paths that the failed runs declared, since the engine keeps only the inputs from before them
 * @param emptied the slots whose seed those runs ejected, which can no longer be recognised as seed slots
 * @param wasProtected whether those runs may have turned off the guest's protection
 * @param node the node that was chosen for a new guest
 */
public record Unfinished(
        boolean birth, List<String> owned, List<String> emptied, boolean wasProtected, @Nullable String node) {}
