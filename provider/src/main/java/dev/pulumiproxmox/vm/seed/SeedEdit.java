package dev.pulumiproxmox.vm.seed;

import dev.pulumiproxmox.cloudinit.GuestSettings;
import dev.pulumiproxmox.cloudinit.Seed;
import dev.pulumiproxmox.cloudinit.SeedContext;
import dev.pulumiproxmox.cloudinit.SeedReader;
import dev.pulumiproxmox.cloudinit.SshKeys;
import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.vm.agent.SeedAddresses;
import dev.pulumiproxmox.vm.args.CloudInit;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Draft;
import dev.pulumiproxmox.vm.state.EditMemory;
import dev.pulumiproxmox.vm.state.SeedMemory;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * How a seed differs from the one that its guest has read.
 *
 * @param seed with the script that applies the difference, if there is one
 * @param builtin whether Proxmox builds the seed, so that ours only stands for its content
 * @param newInstance whether the guest will see another instance id
 */
public record SeedEdit(
        Seed seed, SeedReader reader, boolean builtin, boolean newInstance, EditMemory before, EditMemory after) {
    private static final String FILE_ID = "fileId";

    public static SeedEdit of(Draft draft, CloudInit cloudInit, SeedContext context, boolean mayHaveBooted) {
        SeedMemory last = draft.desired().memory().seed();
        SeedEdit edit = of(draft, cloudInit, context, mayHaveBooted, false);
        // The seed that state does not know may be this very one, from a killed run of the same program.
        boolean unknownSeed = last != null && last.wasSwapped() && !DeclaredSeed.isAttached(draft, edit.seed());
        return unknownSeed ? of(draft, cloudInit, context, mayHaveBooted, true) : edit;
    }

    private static SeedEdit of(
            Draft draft, CloudInit cloudInit, SeedContext context, boolean mayHaveBooted, boolean unknownSeed) {
        DesiredState desired = draft.desired();
        SeedMemory last = desired.memory().seed();
        Seed seed = seedOf(desired, cloudInit, context, mayHaveBooted);
        SeedReader reader = SeedReader.of(cloudInit.content().userData(), context.windows());
        boolean builtin = cloudInit.delivery() == Delivery.BUILTIN;
        GuestAddresses declared = SeedAddresses.of(desired.args());
        EditMemory current = EditMemory.settled(seed.settings(), seed.firstBootDigest(), declared);
        // Proxmox's own drive may have existed before the program declared it, with content that was never ours.
        boolean adopts = builtin
                && last == null
                && desired.previous().value().cloudInit() == null
                && new VmConfig(desired.memory().config()).drives().stream().anyMatch(Drive::isBuiltinSeed);
        if (!mayHaveBooted || adopts) {
            return new SeedEdit(seed, reader, builtin, false, current, current);
        }
        EditMemory before = last != null
                        && last.edits() != null
                        && !last.edits().wanted().digests().containsKey(FILE_ID)
                ? last.edits()
                : last != null && last.fingerprint().equals(seed.fingerprint())
                        ? current
                        : ofPreviousInputs(desired, context);
        // The guest may hold the settings of a seed that we know nothing of. Only the script can set them right.
        boolean edited = !before.wanted().equals(current.wanted()) || (!builtin && unknownSeed);
        boolean newInstance = builtin
                ? edited || (last != null && last.delivery() != Delivery.BUILTIN)
                : last == null || !last.instanceId().equals(seed.instanceId());
        boolean reruns = newInstance && Boolean.TRUE.equals(cloudInit.content().rerunOnChange());
        GuestSettings first = builtin || reader != SeedReader.CLOUD_INIT
                ? null
                : before.first() == null && (edited || reruns) ? before.wanted() : before.first();
        EditMemory.Held held = before.held();
        boolean awaitsBoot =
                switch (reader) {
                    case CLOUD_INIT, TALOS -> edited || newInstance || held.awaitsBoot();
                    case CLOUDBASE_INIT -> newInstance || held.awaitsBoot();
                    case IGNITION -> false;
                };
        EditMemory after = new EditMemory(
                current.wanted(),
                current.firstBootDigest(),
                first,
                before.revision() + (edited ? 1 : 0),
                new EditMemory.Held(held.digests(), held.addresses(), false, null));
        after = after.awaitingBoot(awaitsBoot && !after.pending().isEmpty(), null);
        if (!draft.isHot()) {
            after = after.afterBoot(declared);
        }
        return new SeedEdit(
                after.script(context.identity()).map(seed::with).orElse(seed),
                reader,
                builtin,
                newInstance,
                before,
                after);
    }

    /**
     * A new clone with user data does not get its template's login. But user data that is added later must not revoke the
     * keys that a guest has from there, since no keys in that data would take their place.
     */
    private static Seed seedOf(DesiredState desired, CloudInit cloudInit, SeedContext context, boolean mayHaveBooted) {
        SeedMemory last = desired.memory().seed();
        CloudInit previous = desired.previous().value().cloudInit();
        Seed plain = Seed.of(cloudInit.content(), context);
        if (!mayHaveBooted
                || last == null
                || previous == null
                || cloudInit.content().userData() == null
                || !SshKeys.normalize(previous.content().sshKeys()).isEmpty()
                || !SshKeys.normalize(cloudInit.content().sshKeys()).isEmpty()) {
            return plain;
        }
        Seed inheriting = Seed.of(cloudInit.content(), context.inheritingBesideUserData());
        Map<String, String> keys = Objects.requireNonNullElseGet(last.edits(), () -> ofPreviousInputs(desired, context))
                .wanted()
                .keys();
        return !keys.isEmpty() && keys.equals(inheriting.settings().keys()) ? inheriting : plain;
    }

    /**
     * A VM knows only the file id of a CloudInitDisk, so it can only tell whether the file has changed since the guest
     * booted.
     */
    public static EditMemory ofFile(Draft draft, String fileId, boolean mayHaveBooted) {
        SeedMemory last = draft.desired().memory().seed();
        EditMemory known = last == null ? null : last.edits();
        EditMemory current = EditMemory.settled(
                new GuestSettings(Map.of(FILE_ID, fileId), "", Map.of(), ""), "", GuestAddresses.NONE);
        String held = known != null
                ? known.held().digests().getOrDefault(FILE_ID, "")
                : last == null ? "" : last.fingerprint();
        return mayHaveBooted && draft.isHot()
                ? current.awaitingBoot(true, null).holding(Map.of(FILE_ID, held), GuestAddresses.NONE)
                : current;
    }

    /**
     * Rebuilds the memory for state that has none: state of format 1, of an import, or of a VM that had no seed of
     * ours.
     */
    private static EditMemory ofPreviousInputs(DesiredState desired, SeedContext now) {
        VmArgs previous = desired.previous().value();
        CloudInit cloudInit = previous.cloudInit();
        if (cloudInit == null || cloudInit.fileId() != null) {
            return EditMemory.settled(GuestSettings.NONE, "", GuestAddresses.NONE);
        }
        SeedMemory last = desired.memory().seed();
        Seed seed = Seed.of(
                cloudInit.content(),
                new SeedContext(
                        now.identity(),
                        last == null ? now.defaultHostname() : last.hostname(),
                        now.windows(),
                        new VmConfig(desired.memory().config()).macAddresses(),
                        now.inherited()));
        return EditMemory.settled(seed.settings(), seed.firstBootDigest(), SeedAddresses.of(previous));
    }

    /** The names of the properties that this run has changed. */
    List<String> edited() {
        return after.wanted().differingFrom(before.wanted().digests());
    }

    boolean changesFirstBoot() {
        return !before.firstBootDigest().equals(after.firstBootDigest());
    }
}
