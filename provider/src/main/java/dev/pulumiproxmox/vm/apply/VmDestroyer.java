package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.guest.apply.GuestDestroyer;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.storage.FileNames;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.state.VmState;
import dev.pulumiproxmox.vm.step.Write;

/**
 * Destroys a VM if it is still ours. Its seeds go first where they can: once the VM is gone, a refresh would forget them.
 */
public final class VmDestroyer {
    private final VmOperation operation;
    private final VmState state;
    private final SeedFiles seedFiles;

    public VmDestroyer(VmOperation operation, VmState state) {
        this.operation = operation;
        this.state = state;
        this.seedFiles = new SeedFiles(operation.gate(), state.memory(), state.vmId());
    }

    public void destroy(VmArgs inputs) {
        Listed.Node last = operation.cluster().nodes().get(operation.context()).get(state.node());
        if (last != null && last.online()) {
            seedFiles.remember(state.node());
        }
        if (new GuestDestroyer<>(operation, inputs, state).destroy(this::clearSeeds)) {
            seedFiles.clearAfterDestroy(mayHaveLeftSeeds());
        }
    }

    private void clearSeeds(LiveVm vm) {
        seedFiles.notice(vm);
        // A hibernated VM takes no write.
        if (!vm.config().has("lock")) {
            ejectAndClearSeeds(vm.withoutDigest());
        }
    }

    /** With its drive empty the VM can still start, should the destroy fail. */
    private void ejectAndClearSeeds(LiveVm vm) {
        LiveVm ejected = vm;
        for (Drive drive : vm.config().drives()) {
            if (FileNames.parseSeed(drive.file())
                    .filter(seed -> seed.vmId() == vm.id())
                    .isPresent()) {
                try {
                    operation.write(vm, Write.of(drive.slot(), Drive.EMPTY_CDROM));
                } catch (PveException.Refused refused) {
                    if (refused.forbidden()) return;
                    throw refused;
                }
                ejected = ejected.with(drive.slot(), Drive.EMPTY_CDROM);
            }
        }
        seedFiles.clearBeforeDestroy(ejected, mayHaveLeftSeeds());
    }

    private boolean mayHaveLeftSeeds() {
        SeedMemory seed = state.memory().seed();
        return state.memory().unfinished() != null || (seed != null && seed.delivery() != Delivery.BUILTIN);
    }
}
