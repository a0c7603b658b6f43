package dev.pulumiproxmox.vm;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.guest.UpdateChecks;
import dev.pulumiproxmox.guest.apply.GuestReader;
import dev.pulumiproxmox.guest.apply.OwnGuest;
import dev.pulumiproxmox.guest.create.Predecessors;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.apply.ClusterFactsReader;
import dev.pulumiproxmox.vm.apply.VmOperation;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.plan.ClusterFacts;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Hotplug;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.plan.Planner;
import dev.pulumiproxmox.vm.preflight.PreviewChecks;
import dev.pulumiproxmox.vm.seed.SeedPlanner;
import dev.pulumiproxmox.vm.state.VmState;

/** Asks the cluster, in a preview, what an update would run into. */
record UpdatePreview(VmOperation operation, Predecessors<VmState> predecessors) {
    /** Reports the problems, and returns the plan. Without a preflight it plans against the VM as state remembers it. */
    Plan check(Edit<VmArgs, VmState> edit) {
        Call call = operation.call();
        Preflight preflight = operation.connection().preflight(call).orElse(null);
        VmState state = edit.old().outputs().value();
        LiveVm vm = preflight == null ? state.recall() : new OwnGuest<>(operation, state).require();
        DesiredState desired = DesiredState.ofEdit(DesiredState.Identity.of(call), edit, vm);
        if (preflight == null) {
            Plan plan = Planner.plan(desired, vm, ClusterFacts.offline(state.memory()), SeedPlanner::new);
            call.report(plan.copyProblems());
            return plan;
        }
        GuestReader.refuseIfHibernated(vm);

        Plan plan = Planner.plan(
                desired,
                vm,
                ClusterFactsReader.load(preflight.cluster(), preflight.context(), desired, vm),
                SeedPlanner::new);
        plan.needs().joinedPools().forEach(pool -> preflight.pool(PropertyPath.of("pool"), pool));
        Problems found = UpdateChecks.of(
                operation, predecessors, desired, vm, plan, slot -> Hotplug.waits(slot, vm.current(), plan.result()));
        PreviewChecks.checkPlan(preflight, desired, vm, plan, found, false);
        preflight.report(call);
        return plan;
    }
}
