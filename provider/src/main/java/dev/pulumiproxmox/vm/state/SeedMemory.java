package dev.pulumiproxmox.vm.state;

import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.vm.args.Delivery;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the provider remembers of a VM's seed. It is part of the released state format.
 *
 * @param fingerprint of the content that the last finished run delivered; empty for one that we do not build
 * @param hostname the default host name, which must not follow a rename by hand
 * @param nodeDns taken from the node when a static address first needed it, and fixed from then on
 * @param lost whether a refresh found the ISO gone
 * @param edits null in format 1
 * @param swapped whether the VM has had a seed that this memory does not describe, as after a killed run or a rollback
 */
public record SeedMemory(
        String slot,
        Delivery delivery,
        String fingerprint,
        String instanceId,
        String hostname,
        @Nullable Dns nodeDns,
        boolean lost,
        @Nullable EditMemory edits,
        @Nullable Boolean swapped) {
    public record Dns(List<String> servers, List<String> searchDomains) {}

    public SeedMemory withLost(boolean now) {
        return new SeedMemory(slot, delivery, fingerprint, instanceId, hostname, nodeDns, now, edits, swapped);
    }

    public SeedMemory withEdits(EditMemory now) {
        return new SeedMemory(slot, delivery, fingerprint, instanceId, hostname, nodeDns, lost, now, swapped);
    }

    public SeedMemory afterSwap() {
        return new SeedMemory(slot, delivery, fingerprint, instanceId, hostname, nodeDns, lost, edits, true);
    }

    public boolean wasSwapped() {
        return Boolean.TRUE.equals(swapped);
    }

    public boolean hasPendingEdits() {
        return edits != null && !edits.pendingPaths().isEmpty();
    }

    public SeedMemory afterBoot(GuestAddresses declared) {
        return edits == null ? this : withEdits(edits.afterBoot(declared));
    }

    /** The memory after a run that failed before the guest got the content. It keeps only this seed's location. */
    public SeedMemory undelivered(@Nullable SeedMemory before) {
        EditMemory known = before == null ? null : before.edits;
        // State of format 1 has no place for the failed run's script, which the guest may have read.
        boolean unsure =
                before != null && (before.wasSwapped() || (known == null && edits != null && edits.first() != null));
        return new SeedMemory(
                slot,
                delivery,
                before == null ? "" : before.fingerprint,
                before == null ? "" : before.instanceId,
                hostname,
                nodeDns,
                false,
                known == null || edits == null ? known : known.withScriptOf(edits),
                unsure ? Boolean.TRUE : null);
    }
}
