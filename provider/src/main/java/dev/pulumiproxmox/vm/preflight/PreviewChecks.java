package dev.pulumiproxmox.vm.preflight;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.guest.preflight.AttachedVolumes;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Plan;
import java.util.Objects;

/** The checks that the preview of a create and that of an update share. */
public final class PreviewChecks {
    private PreviewChecks() {}

    /**
     * Adds all that the cluster or the token lacks for the plan.
     *
     * @param found the plan's own problems, with those of the checks before this one
     * @param guessing whether the plan stands on the defaults for want of the clone source, so that {@code found} is left out
     */
    public static void checkPlan(
            Preflight preflight, DesiredState desired, LiveVm vm, Plan plan, Problems found, boolean guessing) {
        AttachedVolumes attached = new AttachedVolumes(preflight, desired, vm, plan);
        attached.notePlanned(desired.identity().name());
        Requirements needs = new Requirements(preflight, desired, vm, plan);
        needs.storages();
        needs.files();

        needs.bridges(!guessing);
        attached.check();
        PlanChecks.run(preflight, new PlannedVm(desired, vm, plan));
        new Privileges(preflight, desired, vm).toRun(plan);
        if (!guessing) {
            preflight.problems().addAll(found);
            preflight
                    .problems()
                    .addAll(ImageSizes.check(
                            preflight.cluster(),
                            preflight.context(),
                            desired,
                            plan,
                            Objects.requireNonNullElse(desired.node(), vm.node())));
        }
    }
}
