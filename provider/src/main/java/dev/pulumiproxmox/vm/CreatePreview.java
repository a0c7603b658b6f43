package dev.pulumiproxmox.vm;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.guest.args.CloneFrom;
import dev.pulumiproxmox.guest.create.CloneSources;
import dev.pulumiproxmox.guest.create.CreateChecks;
import dev.pulumiproxmox.guest.create.CreatedInRun;
import dev.pulumiproxmox.guest.create.Placement;
import dev.pulumiproxmox.guest.create.Predecessors;
import dev.pulumiproxmox.guest.create.Replacement;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.vm.apply.VmOperation;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.create.Clashes;
import dev.pulumiproxmox.vm.create.CreatePlan;
import dev.pulumiproxmox.vm.create.NodeChooser;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.preflight.CloneLimits;
import dev.pulumiproxmox.vm.preflight.LiveCopies;
import dev.pulumiproxmox.vm.preflight.PreviewChecks;
import dev.pulumiproxmox.vm.preflight.Privileges;
import dev.pulumiproxmox.vm.state.VmState;
import org.jspecify.annotations.Nullable;

/** Asks the cluster, in a preview, what a create or a replacement would run into. */
record CreatePreview(VmOperation operation, CreatedInRun<CreatePlan> createdInRun, Predecessors<VmState> predecessors) {
    private static final PropertyPath CLONE_FROM = PropertyPath.of("cloneFrom");

    void check(Props<VmArgs> inputs) {
        Call call = operation.call();
        DesiredState.Identity identity = DesiredState.Identity.of(call);
        VmArgs args = inputs.value();
        Preflight preflight = operation.connection().preflight(call).orElse(null);
        Predecessors.Predecessor<VmState> old = predecessors.of(call).orElse(null);
        if (old != null) {
            new Replacement<>(operation, old.state(), inputs).preview(preflight);
        }
        if (preflight != null) {
            checkCreate(preflight, call, inputs, old);
        } else if (!inputs.has(CLONE_FROM)) {
            call.report(CreatePlan.offline(identity, inputs).copyProblems());
        }
        operation.memory().planVm(args.vmId(), CreatePlan.nameOf(identity, args));
        if (preflight != null) {
            preflight.report(call);
        }
    }

    /** The checks of a preview, in the run that is about to destroy the old VM. They cannot be turned off. */
    void checkSuccessor(VmState old, Props<VmArgs> inputs) {
        Call call = operation.call();
        Preflight preflight = operation.newPreflight();
        new Replacement<>(operation, old, inputs).check(preflight.problems());
        checkCreate(preflight, call, inputs, new Predecessors.Predecessor<>(old, true));
        preflight.report(call);
    }

    private void checkCreate(
            Preflight preflight, Call call, Props<VmArgs> inputs, Predecessors.@Nullable Predecessor<VmState> old) {
        VmArgs args = inputs.value();
        LiveVm source = new CloneSources<>(operation, createdInRun).findInPreview(preflight, inputs, args.cloneFrom());
        boolean guessing = source == null && inputs.has(CLONE_FROM);
        CreatePlan createPlan = new NodeChooser(operation)
                .planCreate(DesiredState.Identity.of(call), Placement.withUsableNode(preflight, inputs), source, null);
        new Privileges(preflight, createPlan.desired(), createPlan.start()).toCreate(source);
        checkSource(preflight, inputs, source);
        createdInRun.plan(createPlan);
        CreateChecks<LiveVm> checks = new CreateChecks<>(operation, predecessors, old, preflight, createPlan);
        checks.check();
        if (source != null && createPlan.route().storage() != null) {
            new LiveCopies(preflight).checkClone(source, createPlan.route().storage());
        }
        if (args.pool() != null) {
            preflight.pool(PropertyPath.of("pool"), args.pool());
        }
        Problems found = CloneSources.certainIn(preflight, source, createPlan.problems());
        // The volumes that the program attaches are the same whatever the clone source turns out to be.
        (guessing ? preflight.problems() : found).addAll(checks.checkWriters(createPlan.start()));
        if (checks.goneId() == 0) {
            new Clashes(operation, createPlan, guessing)
                    .find(checks.oldId())
                    .forEach(clash -> preflight.problems().warning(clash.path(), clash.cause(), clash.fix()));
        }
        PreviewChecks.checkPlan(
                preflight, createPlan.desired(), createPlan.start(), createPlan.plan(), found, guessing);
    }

    private void checkSource(Preflight preflight, Props<VmArgs> inputs, @Nullable LiveVm source) {
        CloneFrom cloneFrom = inputs.value().cloneFrom();
        if (cloneFrom == null || inputs.isUnknown(CLONE_FROM)) {
            return;
        }
        CloneLimits limits = new CloneLimits(preflight, cloneFrom);
        if (source != null) {
            limits.check(source);
        } else {
            createdInRun.planned(cloneFrom).map(CreatePlan::planned).ifPresent(limits::checkPlanned);
        }
    }
}
