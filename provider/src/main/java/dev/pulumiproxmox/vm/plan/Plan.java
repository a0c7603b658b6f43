package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.protocol.model.Problem;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.config.LiveVm;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The steps that bring a VM to its desired state. A plan never changes: the checks that follow return their own problems.
 *
 * @param changes the properties that differ; a refused one is among them, so that a preview shows the refusal
 * @param result the configuration after the writes, in which a new volume still stands as its request
 * @param seed what to remember of the seed once the plan is done
 */
public record Plan(
        List<Step> steps,
        Set<PropertyPath> changes,
        List<Problem> errors,
        List<Problem> warnings,
        VmConfig result,
        @Nullable SeedMemory seed) {
    public Plan {
        steps = List.copyOf(steps);
        changes = Collections.unmodifiableSet(new TreeSet<>(changes));
        errors = List.copyOf(errors);
        warnings = List.copyOf(warnings);
    }

    /** The errors and warnings in a new collection, to which the caller may add what later checks find. */
    public Problems copyProblems() {
        Problems copy = new Problems();
        errors.forEach(error -> copy.error(error.path(), error.cause(), error.fix()));
        warnings.forEach(warning -> copy.warning(warning.path(), warning.cause(), warning.fix()));
        return copy;
    }

    public StepNeeds needs() {
        return StepNeeds.of(steps);
    }

    /** The steps of one kind, for a check that is about that kind. */
    public <S extends Step> Stream<S> steps(Class<S> kind) {
        return steps.stream().filter(kind::isInstance).map(kind::cast);
    }

    public boolean has(Class<? extends Step> kind) {
        return steps(kind).findAny().isPresent();
    }

    /** Whether the guest boots, by a start or a reboot. */
    public boolean boots() {
        return has(Start.class) || has(Reboot.class);
    }

    /** Whether the VM runs once the plan is done. */
    public boolean leavesRunning(LiveVm before) {
        return has(Start.class) || (before.running() && !has(Stop.class));
    }
}
