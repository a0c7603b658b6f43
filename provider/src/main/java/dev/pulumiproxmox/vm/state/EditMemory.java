package dev.pulumiproxmox.vm.state;

import dev.pulumiproxmox.cloudinit.EditScript;
import dev.pulumiproxmox.cloudinit.GuestSettings;
import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The settings in a VM's seed, and which of them its guest has applied. It is part of the released state format.
 *
 * @param wanted the settings in the seed
 * @param firstBootDigest the digest of the rest of the seed, which takes effect only at a first boot
 * @param first the settings in the first seed; null while the seed carries no {@link EditScript}
 * @param revision counts the edits
 */
public record EditMemory(
        GuestSettings wanted, String firstBootDigest, @Nullable GuestSettings first, int revision, Held held) {
    /**
     * What the guest has applied, as far as we know.
     *
     * @param addresses its static addresses
     * @param awaitsBoot whether its next boot will apply the rest
     * @param process the VM's node and process id when it was last seen to await a boot
     */
    public record Held(
            Map<String, String> digests, GuestAddresses addresses, boolean awaitsBoot, @Nullable String process) {}

    /** The memory for a guest that has applied all the settings in its seed. */
    public static EditMemory settled(GuestSettings settings, String firstBootDigest, GuestAddresses addresses) {
        return new EditMemory(settings, firstBootDigest, null, 0, new Held(settings.digests(), addresses, false, null));
    }

    /** The names of the properties that the guest lacks. */
    public List<String> pending() {
        return wanted.differingFrom(held.digests);
    }

    public List<PropertyPath> pendingPaths() {
        return pending().stream().map(BuiltinSettings.CLOUD_INIT::child).toList();
    }

    public boolean lacksNetworks() {
        return pending().contains(GuestSettings.NETWORKS);
    }

    /** The static addresses that the guest holds. */
    public GuestAddresses addresses(GuestAddresses declared) {
        return lacksNetworks() ? held.addresses : declared;
    }

    public Optional<EditScript> script(String machine) {
        return Optional.ofNullable(first).map(settings -> new EditScript(machine, settings, revision));
    }

    /** A stopped VM counts as booted, because it applies the pending settings as soon as it starts. */
    public EditMemory afterBoot(GuestAddresses declared) {
        return held.awaitsBoot ? holding(wanted.digests(), declared) : this;
    }

    /** The memory after the guest has applied some of these settings. */
    public EditMemory taking(List<String> names, GuestSettings from, GuestAddresses declared) {
        Map<String, String> digests = new TreeMap<>(held.digests);
        names.forEach(name -> digests.put(name, from.digests().getOrDefault(name, "")));
        return holding(digests, declared);
    }

    public EditMemory holding(Map<String, String> digests, GuestAddresses declared) {
        List<String> lacking = wanted.differingFrom(digests);
        boolean awaits = held.awaitsBoot && !lacking.isEmpty();
        // If the guest turns out not to have the network settings that we
        // assumed, only its agent can report its addresses.
        GuestAddresses former = lacksNetworks() ? held.addresses : GuestAddresses.NONE;
        return with(new Held(
                digests,
                lacking.contains(GuestSettings.NETWORKS) ? former : declared,
                awaits,
                awaits ? held.process : null));
    }

    public EditMemory awaitingBoot(boolean awaits, @Nullable String process) {
        return with(new Held(held.digests, held.addresses, awaits, process));
    }

    /**
     * The memory after a failed run. The guest may have read that run's script, so the next seed must continue from it.
     */
    public EditMemory withScriptOf(EditMemory planned) {
        return new EditMemory(wanted, firstBootDigest, planned.first, planned.revision, held);
    }

    private EditMemory with(Held now) {
        return new EditMemory(wanted, firstBootDigest, first, revision, now);
    }
}
