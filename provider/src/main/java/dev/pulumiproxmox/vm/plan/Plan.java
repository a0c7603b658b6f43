package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.guest.plan.GuestPlan;
import dev.pulumiproxmox.protocol.model.Problem;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.step.Reboot;
import dev.pulumiproxmox.vm.step.Start;
import dev.pulumiproxmox.vm.step.Step;
import dev.pulumiproxmox.vm.step.StepNeeds;
import dev.pulumiproxmox.vm.step.Stop;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The steps that bring a VM to its desired state.
 *
 * @param seed what to remember of the seed once the plan is done
 */
public record Plan(
        List<Step> steps,
        Set<PropertyPath> changes,
        List<Problem> errors,
        List<Problem> warnings,
        VmConfig result,
        @Nullable SeedMemory seed)
        implements GuestPlan {
    public Plan {
        steps = List.copyOf(steps);
        changes = Collections.unmodifiableSet(new TreeSet<>(changes));
        errors = List.copyOf(errors);
        warnings = List.copyOf(warnings);
    }

    public StepNeeds needs() {
        return StepNeeds.of(steps);
    }

    @Override
    public boolean starts() {
        return has(Start.class);
    }

    @Override
    public boolean stops() {
        return has(Stop.class);
    }

    @Override
    public boolean reboots() {
        return has(Reboot.class);
    }
}
