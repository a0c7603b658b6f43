package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.guest.apply.MarkedGuests;
import dev.pulumiproxmox.guest.apply.Marking;
import dev.pulumiproxmox.guest.args.WaitFor;
import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.protocol.PartialFailure;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.vm.agent.GuestAgent;
import dev.pulumiproxmox.vm.agent.GuestWait;
import dev.pulumiproxmox.vm.args.CloudInit;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.output.OutputForecast;
import dev.pulumiproxmox.vm.output.VmOutputs;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Sources;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.state.VmMemory;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Brings an existing VM to its desired state, waits for its guest, and says what to store, also when that fails. */
public record Reconciler(VmOperation operation, Marking marking) {
    /**
     * Returns the outputs, or throws them in a {@link PartialFailure}.
     *
     * @param known the addresses from the last run
     */
    public Props<VmState> run(DesiredState desired, LiveVm start, GuestAddresses known) {
        SeedMemory last = GuestEdits.noticeSwap(desired.memory(), start);
        if (last == null || !last.hasPendingEdits()) {
            return reconcile(last == null ? desired : desired.withSeed(last), start, known);
        }
        // The guest may have booted since the last run, and then needs no reboot for what that left pending.
        GuestEdits.Seen seen =
                new GuestEdits(operation, start, desired.previous().value()).read(last, known);
        return reconcile(desired.withSeed(seen.seed()), start, seen.addresses());
    }

    private Props<VmState> reconcile(DesiredState desired, LiveVm start, GuestAddresses known) {

        SeedFiles seedFiles = new SeedFiles(operation.gate(), desired.memory(), start.id());
        seedFiles.remember(start.node());
        TrackedVm tracked = new TrackedVm(operation, seedFiles, desired, start);
        Map<String, String> sources = Sources.after(desired, start.config());
        boolean converged = false;
        try {
            tracked.converge(marking == Marking.ADD);
            converged = true;
            boolean hadSeed =
                    desired.args().cloudInit() != null || desired.memory().seed() != null;
            // A predecessor that was destroyed by hand may have left a seed.
            boolean mayFindSeeds = desired.stage().isCreate() || (hadSeed && !isBuiltinOnly(desired));
            tracked.see(seedFiles.clear(tracked.vm(), mayFindSeeds, operation));
            GuestAddresses addresses = addresses(tracked, known);
            SeedMemory seed = new GuestEdits(operation, tracked.vm(), desired.args())
                    .afterUpdate(tracked.seed(), tracked.hasBooted() && !addresses.equals(GuestAddresses.NONE));
            tracked.see(MarkedGuests.release(operation, tracked.vm(), marking));
            return VmOutputs.of(
                    desired.inputs(),
                    tracked.vm(),
                    tracked.desired()
                            .memory()
                            .seeing(tracked.vm())
                            .with(sources, seed, null)
                            .withOldSeeds(seedFiles.oldSeeds(tracked.vm())),
                    addresses);
        } catch (RuntimeException failure) {
            // A refused edit must leave state as it is, or the provider would own what the edit only asked for.
            boolean refusedAgain = !converged && desired.memory().unfinished() != null;
            if (!tracked.hasActed() && (desired.stage() == Stage.COMPLETE || refusedAgain)) {
                throw failure;
            }
            tracked.see(operation.readAfterFailure(tracked.vm()));
            LiveVm vm = tracked.vm();
            // A VM that Proxmox is still cloning has no UUID of its own yet, so state needs its marker.
            if (!vm.config().uuid().isEmpty() && (converged || !vm.config().hasMarker(Marker::showsReboot))) {
                MarkedGuests.releaseAfterFailure(operation, vm, marking);
            }
            VmMemory memory = tracked.desired()
                    .seeing(vm)
                    .memory()
                    .seeing(vm)
                    .with(
                            sources,
                            converged ? tracked.seed() : seedAfterFailure(tracked.desired(), vm, tracked.seed()),
                            tracked.desired().unfinished())
                    .withOldSeeds(seedFiles.oldSeeds(vm));
            throw new PartialFailure(
                    Integer.toString(vm.id()),
                    VmOutputs.of(desired.inputs(), vm, memory, vm.running() ? known : GuestAddresses.NONE),
                    failure);
        }
    }

    private static boolean isBuiltinOnly(DesiredState desired) {
        SeedMemory last = desired.memory().seed();
        CloudInit wanted = desired.args().cloudInit();
        return desired.stage() != Stage.UNFINISHED
                && (last == null || last.delivery() == Delivery.BUILTIN)
                && (wanted == null || wanted.delivery() == Delivery.BUILTIN);
    }

    /** The old seed's slot is remembered for as long as it holds a drive, so that the next run can still clear it. */
    private static @Nullable SeedMemory seedAfterFailure(
            DesiredState desired, LiveVm vm, @Nullable SeedMemory planned) {
        SeedMemory last = desired.memory().seed();
        if (planned == null
                || (last != null
                        && !last.slot().equals(planned.slot())
                        && vm.config().has(last.slot()))) {
            return last;
        }
        return planned.undelivered(last);
    }

    private GuestAddresses addresses(TrackedVm tracked, GuestAddresses known) {
        DesiredState desired = tracked.desired();
        LiveVm vm = tracked.vm();
        if (!vm.running()) {
            return GuestAddresses.NONE;
        }
        GuestAgent agent = operation.agent(vm);
        WaitFor wait = GuestWait.effective(desired.args());
        if (tracked.hasBooted() || desired.stage() != Stage.COMPLETE || desired.isEdited(PropertyPath.of("waitFor"))) {
            return new GuestWait(agent, operation.call())
                    .await(wait, known.primary())
                    .orElse(tracked.hasBooted() ? GuestAddresses.NONE : known);
        }
        // The preview has promised that the addresses stay, unless the update touched the network.
        return OutputForecast.mayReaddress(desired, known)
                ? agent.readAddresses(known.primary()).orElse(known)
                : known;
    }
}
