package dev.pulumiproxmox.vm;

import dev.pulumiproxmox.guest.Marker;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.PartialFailure;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.vm.apply.OwnVm;
import dev.pulumiproxmox.vm.apply.Reconciler;
import dev.pulumiproxmox.vm.apply.VmOperation;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.output.SecretPaths;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.ReturningDisks;
import dev.pulumiproxmox.vm.state.VmState;

/** Updates a VM, and decides whether it needs a marker meanwhile. */
record VmUpdater(VmOperation operation) {
    Props<VmState> update(Edit<VmArgs, VmState> edit) {
        Call call = operation.call();
        Stored<VmArgs, VmState> old = edit.old();
        VmState state = old.outputs().value();
        LiveVm vm = new OwnVm(operation, state).require();
        DesiredState desired = DesiredState.ofEdit(DesiredState.Identity.of(call), edit, vm);
        if (operation.connection().preflight(call).isEmpty()) {
            ReturningDisks.refuseUnpreviewedLoss(desired, vm);
        }
        Reconciler.Marking marking = marking(edit, vm);
        try {
            Props<VmState> outputs = new Reconciler(operation, marking).run(desired, vm, state.reportedAddresses());
            return SecretPaths.of(old, vm, outputs).markApplied(outputs, edit.inputs());
        } catch (PartialFailure failure) {
            Props<VmState> outputs = failure.outputs(VmState.class);
            throw failure.with(SecretPaths.of(old, vm, outputs).markSeen(outputs, edit.inputs(), old.outputs()));
        }
    }

    private static Reconciler.Marking marking(Edit<VmArgs, VmState> edit, LiveVm vm) {
        if (edit.old().outputs().value().isKnownByMarker()) {
            return Reconciler.Marking.KEEP;
        } else if (SecretPaths.of(edit.old()).lacksAnyOf(edit.inputs())) {
            return Reconciler.Marking.ADD;
        }
        return vm.config().hasMarker(Marker::showsSecret) ? Reconciler.Marking.KEEP : Reconciler.Marking.CLEAR;
    }
}
