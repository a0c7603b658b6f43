package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.guest.plan.OptionPlanner;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.step.SetPassword;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Works out how a VM differs from its desired state, and the steps that remove the difference. Diff, preview, Create and
 * Update all use it, and it sends no request.
 *
 * <p>The passes fill one {@link Draft}. Each may read the desired state, the live VM and the cluster facts, which never
 * change. Its comment tells what it decides, and what it reads of the passes before it, which is what fixes their order.
 * The order of the steps is another matter, and is that of {@link Draft.Phase}.
 */
public final class Planner {
    private Planner() {}

    public static Plan plan(
            DesiredState desired, LiveVm live, ClusterFacts facts, Function<Draft, SeedRules> seedRules) {
        Draft draft = new Draft(desired, live, facts);
        // Decides whether the VM stops first. Every later pass reads from that whether it is changed while it runs.
        PowerPlanner.planStop(draft);
        SeedRules seeds = seedRules.apply(draft);
        SeedMemory seed = planConfiguration(draft, seeds);
        checkConfiguration(draft);
        planWritesAndPower(draft, seed, seeds);
        return draft.finish(seed);
    }

    /** Decides the configuration that the VM ends with, and the steps that are no writes. Returns the seed to remember. */
    private static @Nullable SeedMemory planConfiguration(Draft draft, SeedRules seeds) {
        // Decides which seeds leave the slots that the program wants for something else.
        seeds.yieldDeclaredSlots();
        // Reads the slots that are free now. Decides which devices come and go, and where new volumes go.
        new DevicePlanner(draft).plan();
        // Reads which devices there are. Decides their options and all other settings.
        // The baseline of the boot order depends on the devices, so BootOrderPlanner returns it once they are known.
        OptionPlanner.plan(draft, VmConfig.BOOT_ORDER::equals);
        planPassword(draft);
        // Reads the drives that stay. Decides which of them move, grow or get another volume.
        new VolumePlanner(draft).plan();
        // Reads the NICs, the free slots and the disks' storages. Decides the seed's content, slot and storage.
        SeedMemory seed = seeds.plan();
        // Reads which drives leave or are rewritten. Decides the migration, and which ISOs are ejected for it.
        MigrationPlanner.plan(draft);
        // Reads all devices and the seed's slot. Decides the boot order, where the program declares none.
        BootOrderPlanner.plan(draft, seed);
        return seed;
    }

    /** Changes no key, and adds no step. */
    private static void checkConfiguration(Draft draft) {
        // Reads nothing of other passes. Warns of an edited cloneFrom or fileId, which only a create uses.
        Sources.plan(draft);
        // Reads the finished configuration. Refuses the settings that do not go together.
        CrossFieldChecks.check(draft);
    }

    /** Changes no key, and adds the remaining steps. */
    private static void planWritesAndPower(Draft draft, @Nullable SeedMemory seed, SeedRules seeds) {
        // Reads the changed keys and the ejects. Decides the writes that carry them, and whether protection is lifted.
        WritePlanner.plan(draft);
        // Reads the changed keys and the deferred changes. Decides on a start, a reboot or a conversion.
        PowerPlanner.planRest(draft, seed, seeds.hasNewContent(seed));
        // Reads whether any step applies pending changes. Decides that a held seed disk is only detached.
        WritePlanner.spareHeldSeedDisks(draft);
    }

    /** Proxmox never shows a password, so only the program can tell that it has changed. */
    private static void planPassword(Draft draft) {
        DesiredState desired = draft.desired();
        Declared.DeclaredValue wanted = desired.declared().values().get(BuiltinSettings.PASSWORD);
        if (wanted == null
                || wanted.text() == null
                || desired.isFrozen(wanted.setting().path())) return;
        boolean edited = !wanted.text().equals(desired.owned().text(BuiltinSettings.PASSWORD));
        if (!wanted.isMetBy(draft.config()) || edited || desired.stage() != Stage.COMPLETE) {
            draft.add(
                    Draft.Phase.PASSWORD,
                    new SetPassword(wanted.text()),
                    wanted.setting().path());
        }
    }
}
