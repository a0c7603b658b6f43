package dev.pulumiproxmox.vm.preflight;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.step.Migrate;
import dev.pulumiproxmox.vm.step.Step;
import dev.pulumiproxmox.vm.step.Stop;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A VM as it is, with the plan for it, and the questions that several checks ask of the two. */
public record PlannedVm(DesiredState desired, LiveVm vm, Plan plan) {
    /** The node that it will be on. */
    String node() {
        return Objects.requireNonNullElse(desired.node(), vm.node());
    }

    <S extends Step> Stream<S> steps(Class<S> kind) {
        return plan.steps(kind);
    }

    boolean migratesLive() {
        return plan.has(Migrate.class) && vm.running() && !plan.has(Stop.class);
    }

    /** A live migration starts QEMU on the target too. */
    boolean startsQemu() {
        return plan.boots() || migratesLive();
    }

    /** The property that a message about a drive's volume names. */
    PropertyPath pathOf(String slot, String property) {
        return Optional.ofNullable(desired.declared().devices().get(slot))
                .map(device -> device.child(property))
                .orElse(desired.stage().isCreate() ? PropertyPath.of("cloneFrom") : PropertyPath.ROOT);
    }
}
