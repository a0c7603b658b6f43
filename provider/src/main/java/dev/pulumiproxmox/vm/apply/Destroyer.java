package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Retry;
import dev.pulumiproxmox.storage.FileNames;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.state.VmState;
import dev.pulumiproxmox.vm.step.Write;
import java.util.Collections;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Destroys a VM if it is still ours. Its seeds go first where they can: once the VM is gone, a refresh would forget them.
 */
public final class Destroyer {
    private static final int ATTEMPTS = 4;

    private final VmOperation operation;
    private final PowerControl power;
    private final VmState state;
    private final OwnVm own;
    private final SeedFiles seedFiles;

    public Destroyer(VmOperation operation, VmArgs inputs, VmState state) {
        this.operation = operation;
        this.power = operation.power(inputs);
        this.state = state;
        this.own = new OwnVm(operation, state);
        this.seedFiles = new SeedFiles(operation.gate(), state.memory(), state.vmId());
    }

    public void destroy() {
        Set<String> keepers = operation.call().keepersOf(state.objectName());
        if (!keepers.isEmpty()) {
            spare(keepers);
            return;
        }
        Listed.Node last = operation.cluster().nodes().get(operation.context()).get(state.node());
        if (last != null && last.online()) {
            seedFiles.remember(state.node());
        }
        Retry retry = Retry.upTo(ATTEMPTS, Backoff.linear(100), operation.context());
        while (true) {
            LiveVm vm = own.find().orElse(null);
            if (vm == null) {
                break;
            }
            try {
                LiveVm free =
                        VmReader.isHibernated(vm) ? vm : operation.reader().unlocked(vm);
                // The list may be stale, but a stopped VM takes a shutdown, and a running one refuses the destroy.
                destroy(
                        retry.attempt() == 1
                                ? operation.reader().withListedPower(free)
                                : operation.reader().withPower(free));
                break;
            } catch (UserError refusal) {
                // The lock that we waited for may have been that of an earlier run's destroy.
                if (own.find().isPresent()) throw refusal;
                break;
            } catch (PveException failure) {
                if (retry.isLast() || !isWorthRereading(failure, retry.attempt())) throw failure;
                retry.pause("Proxmox to destroy VM " + vm.id());
                operation.awaitTasks(vm);
            }
        }
        seedFiles.clearAfterDestroy(mayHaveLeftSeeds());
    }

    private void spare(Set<String> keepers) {
        Call call = operation.call();
        if (keepers.contains(call.urn())) {
            // The engine deletes only after it has saved the successor.
            own.find().ifPresent(vm -> MarkedVms.clear(operation, vm));
            call.warn(
                    "VM %d still had the marker of its create, so the replacement resumed it and nothing was rebuilt. To rebuild it, replace it again."
                            .formatted(state.vmId()));
        } else {
            call.warn("VM %d stays, since the program holds it as %s too."
                    .formatted(state.vmId(), Collections.min(keepers)));
        }
    }

    /** To a token whose rights come from a pool, a VM that has just been destroyed is forbidden. */
    private static boolean isWorthRereading(PveException failure, int attempt) {
        return failure instanceof PveException.OutcomeUnknown
                || (attempt == 1 && failure instanceof PveException.Refused refused && refused.forbidden())
                || failure.missedVm()
                || Stream.of("is running", "VM is locked").anyMatch(failure::says);
    }

    private void destroy(LiveVm vm) {
        if (vm.current().isOn("protection")) {
            throw new UserError(
                    PropertyPath.of("protection"),
                    "VM " + vm.id() + " is protected, so it was left as it is",
                    "To destroy it, first set protection to false and run `pulumi up`");
        }
        Gate.Loss loss = LostVolumes.ofDestroy(operation.gate(), vm);
        operation.gate().requireUnheld(loss);
        power.stopBeforeDestroy(vm);
        seedFiles.notice(vm);
        // A hibernated VM takes no write.
        if (!vm.config().has("lock")) {
            ejectAndClearSeeds(vm.withoutDigest());
        }
        // Purging also takes it out of HA and of backup jobs. Volumes that it does not hold are left alone.
        // It counts as a heavy request, because Proxmox leaves a disk behind
        // when it times out on the lock of its storage.
        operation
                .cluster()
                .api()
                .runHeavy(
                        operation.context(),
                        vm.node(),
                        operation
                                .gate()
                                .clear(
                                        ApiRequest.delete("destroy VM " + vm.id(), ApiPath.vm(vm.node(), vm.id()))
                                                .with("purge", true),
                                        loss));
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
