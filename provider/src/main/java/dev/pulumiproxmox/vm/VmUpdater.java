package dev.pulumiproxmox.vm;

import dev.pulumiproxmox.guest.apply.Marking;
import dev.pulumiproxmox.guest.apply.OwnGuest;
import dev.pulumiproxmox.guest.output.SecretPaths;
import dev.pulumiproxmox.guest.plan.ReturningDisks;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.vm.apply.Reconciler;
import dev.pulumiproxmox.vm.apply.VmOperation;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.state.VmState;

/** Updates a VM, and decides whether it needs a marker meanwhile. */
record VmUpdater(VmOperation operation) {
    Props<VmState> update(Edit<VmArgs, VmState> edit) {
        Call call = operation.call();
        Stored<VmArgs, VmState> old = edit.old();
        VmState state = old.outputs().value();
        LiveVm vm = new OwnGuest<>(operation, state).require();
        DesiredState desired = DesiredState.ofEdit(DesiredState.Identity.of(call), edit, vm);
        if (operation.connection().preflight(call).isEmpty()) {
            ReturningDisks.refuseUnpreviewedLoss(desired, vm);
        }
        Marking marking =
                Marking.ofUpdate(state, vm, SecretPaths.of(old).lacksAnyOf(desired.declared(), edit.inputs()));
        return SecretPaths.updating(
                edit, vm, () -> new Reconciler(operation, marking).run(desired, vm, state.reportedAddresses()));
    }
}
