package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.PartialFailure;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Watch;
import dev.pulumiproxmox.vm.args.CloudInit;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.args.WaitFor;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Marker;
import dev.pulumiproxmox.vm.guest.GuestAddresses;
import dev.pulumiproxmox.vm.guest.GuestAgent;
import dev.pulumiproxmox.vm.guest.GuestWait;
import dev.pulumiproxmox.vm.output.OutputForecast;
import dev.pulumiproxmox.vm.output.VmOutputs;
import dev.pulumiproxmox.vm.plan.Goal;
import dev.pulumiproxmox.vm.plan.Sources;
import dev.pulumiproxmox.vm.plan.Stage;
import dev.pulumiproxmox.vm.seed.GuestEdits;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.state.VmMemory;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Brings an existing VM to its goal, waits for its guest, and says what to store, also when that fails. */
public record Reconciler(Connection connection, Watch watch, Call call, Marking marking) {
    /** What becomes of the VM's {@link Marker}. */
    public enum Marking {
        /** State needs none, so one that has stayed goes. */
        CLEAR,
        /** State cannot know the VM yet, so its marker stays until the engine has saved this call's result. */
        KEEP,
        /** State does not know of a secret that is about to be written, so the VM gets a marker for as long. */
        ADD
    }

    /**
     * Returns the outputs, or throws them in a {@link PartialFailure}.
     *
     * @param known the addresses from the last run
     */
    public Props<VmState> run(Goal goal, LiveVm start, GuestAddresses known) {
        SeedMemory last = goal.memory().seed();
        if (last == null || !last.hasPendingEdits()) {
            return reconcile(goal, start, known);
        }
        // The guest may have booted since the last run, and then needs no reboot for what that left pending.
        GuestEdits.Seen seen = new GuestEdits(
                        new VmReader(connection.cluster(), watch),
                        start,
                        goal.previous().value())
                .look(last, known);
        return reconcile(goal.withSeed(seen.seed()), start, seen.addresses());
    }

    private Props<VmState> reconcile(Goal goal, LiveVm start, GuestAddresses known) {
        VmReader reader = new VmReader(connection.cluster(), watch);
        StepRunner runner = runner(reader, goal);
        SeedFiles seedFiles = new SeedFiles(runner.gate(), goal.memory(), start.id());
        seedFiles.remember(start.node());
        Converger converger = new Converger(runner, call, seedFiles, goal, start);
        Map<String, String> sources = Sources.after(goal, start.config());
        boolean converged = false;
        try {
            converger.converge(
                    new SharedDisks(connection, runner.gate()), marking == Marking.ADD && mayDescribe(start));
            converged = true;
            boolean hadSeed = goal.args().cloudInit() != null || goal.memory().seed() != null;
            // A predecessor that was destroyed by hand may have left a seed.
            boolean mayFindSeeds = goal.stage().isBirth() || (hadSeed && !isBuiltinOnly(goal));
            converger.see(seedFiles.clear(converger.vm(), mayFindSeeds, runner));
            GuestAddresses addresses = addresses(converger, known);
            SeedMemory seed = new GuestEdits(reader, converger.vm(), goal.args())
                    .afterUpdate(converger.seed(), converger.hasBooted() && !addresses.equals(GuestAddresses.NONE));
            converger.see(release(reader, converger.vm()));
            return VmOutputs.of(
                    goal.inputs(),
                    converger.vm(),
                    converger
                            .goal()
                            .memory()
                            .seeing(converger.vm())
                            .with(sources, seed, null)
                            .withOldSeeds(seedFiles.oldSeeds(converger.vm())),
                    addresses);
        } catch (RuntimeException failure) {
            // A refused edit must leave state as it is, or the provider would own what the edit only asked for.
            boolean refusedAgain = !converged && goal.memory().unfinished() != null;
            if (!converger.hasActed() && (goal.stage() == Stage.SETTLED || refusedAgain)) {
                throw failure;
            }
            converger.lookBack(runner(new VmReader(connection.cluster(), Watch.NONE), goal));
            LiveVm vm = converger.vm();
            releaseAfterFailure(vm);
            VmMemory memory = converger
                    .goal()
                    .seeing(vm)
                    .memory()
                    .seeing(vm)
                    .with(
                            sources,
                            converged ? converger.seed() : seedAfterFailure(converger.goal(), vm, converger.seed()),
                            converger.goal().unfinished())
                    .withOldSeeds(seedFiles.oldSeeds(vm));
            throw new PartialFailure(
                    Integer.toString(vm.id()),
                    VmOutputs.of(goal.inputs(), vm, memory, vm.running() ? known : GuestAddresses.NONE),
                    failure);
        }
    }

    private boolean mayDescribe(LiveVm vm) {
        return connection.cluster().permissions().get(watch).has("/vms/" + vm.id(), "VM.Config.Options");
    }

    /** Without an id for the stack, a marker that stayed could pass for that of another stack with the same name. */
    private LiveVm release(VmReader reader, LiveVm vm) {
        if (!vm.config().has(Marker.KEY)) {
            return vm;
        } else if (marking == Marking.CLEAR || call.identity().equals(Optional.of(call.urn()))) {
            return MarkedVms.clear(reader, vm);
        }
        MarkedVms.of(connection).add(vm);
        return vm;
    }

    /** A VM that Proxmox is still cloning has no UUID of its own yet, so state needs its marker. */
    private void releaseAfterFailure(LiveVm vm) {
        try {
            if (!vm.config().has("lock") && !vm.config().uuid().isEmpty())
                release(new VmReader(connection.cluster(), Watch.NONE), vm);
        } catch (PveException | UserError unwritten) {
            call.progress("VM " + vm.id() + " keeps its marker until its next update");
        }
    }

    private static boolean isBuiltinOnly(Goal goal) {
        SeedMemory last = goal.memory().seed();
        CloudInit wanted = goal.args().cloudInit();
        return goal.stage() != Stage.UNFINISHED
                && (last == null || last.delivery() == Delivery.BUILTIN)
                && (wanted == null || wanted.delivery() == Delivery.BUILTIN);
    }

    /** The old seed's slot is remembered for as long as it holds a drive, so that the next run can still clear it. */
    private static @Nullable SeedMemory seedAfterFailure(Goal goal, LiveVm vm, @Nullable SeedMemory planned) {
        SeedMemory last = goal.memory().seed();
        if (planned == null
                || (last != null
                        && !last.slot().equals(planned.slot())
                        && vm.config().has(last.slot()))) {
            return last;
        }
        return planned.undelivered(last);
    }

    private GuestAddresses addresses(Converger converger, GuestAddresses known) {
        Goal goal = converger.goal();
        LiveVm vm = converger.vm();
        if (!vm.running()) {
            return GuestAddresses.NONE;
        }
        GuestAgent agent = new GuestAgent(connection.cluster().api(), watch, vm);
        WaitFor wait = GuestWait.effective(goal.args());
        if (converger.hasBooted() || goal.stage() != Stage.SETTLED || goal.isEdited(PropertyPath.of("waitFor"))) {
            return new GuestWait(agent, call)
                    .await(wait, known.primary())
                    .orElse(converger.hasBooted() ? GuestAddresses.NONE : known);
        }
        // The preview has promised that the addresses stay, unless the update touched the network.
        return OutputForecast.mayReaddress(goal, known)
                ? agent.glance(known.primary()).orElse(known)
                : known;
    }

    private StepRunner runner(VmReader reader, Goal goal) {
        return new StepRunner(
                reader, PowerControl.of(reader, call, goal.args()), Gate.of(connection, call, reader.watch()));
    }
}
