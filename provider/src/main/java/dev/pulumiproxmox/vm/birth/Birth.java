package dev.pulumiproxmox.vm.birth;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Created;
import dev.pulumiproxmox.protocol.PartialFailure;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.Watch;
import dev.pulumiproxmox.vm.apply.ImageSizes;
import dev.pulumiproxmox.vm.apply.Reconciler;
import dev.pulumiproxmox.vm.apply.SharedDisks;
import dev.pulumiproxmox.vm.apply.VmReader;
import dev.pulumiproxmox.vm.args.CloneFrom;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.guest.GuestAddresses;
import dev.pulumiproxmox.vm.output.SecretPaths;
import dev.pulumiproxmox.vm.output.SecretsByVm;
import dev.pulumiproxmox.vm.output.VmOutputs;
import dev.pulumiproxmox.vm.plan.Goal;
import dev.pulumiproxmox.vm.preflight.AttachedVolumes;
import dev.pulumiproxmox.vm.preflight.CloneLimits;
import dev.pulumiproxmox.vm.preflight.Needs;
import dev.pulumiproxmox.vm.preflight.PlanChecks;
import dev.pulumiproxmox.vm.state.VmMemory;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Creates a VM, or finishes the one that an earlier run began. */
public final class Birth {
    private final Connection connection;
    private final Nursery nursery;
    private final Predecessors predecessors;
    private final Leftovers leftovers = new Leftovers();

    public Birth(Connection connection, Nursery nursery, Predecessors predecessors) {
        this.predecessors = predecessors;
        this.connection = connection;
        this.nursery = nursery;
    }

    public Created<VmState> create(Props<VmArgs> inputs, Call call) {
        Cluster cluster = connection.cluster();
        Watch watch = connection.watch(call);
        VmReader reader = new VmReader(cluster, watch);
        Placement placement = new Placement(cluster, watch, connection.memory(), nursery);
        Goal.Identity identity = Goal.Identity.of(call);
        VmArgs args = inputs.value();
        String name = Conception.nameOf(identity, args);

        LiveVm vm =
                leftovers.find(reader, call, predecessors, name, args.vmId()).orElse(null);
        LiveVm source = args.cloneFrom() == null ? null : sourceOf(placement, args.cloneFrom(), vm);
        Conception conception = placement.conceive(identity, inputs, source, vm == null ? null : vm.node());
        SecretPaths inherited = source == null
                ? SecretPaths.NONE
                : SecretsByVm.of(connection)
                        .ofSource(source.id())
                        .inheritedBy(conception.goal().memory());
        try {
            Created<VmState> created = finish(reader, conception, vm, call);
            return new Created<>(created.id(), marked(created.outputs(), inherited, inputs));
        } catch (PartialFailure failure) {
            throw failure.with(marked(failure.outputs(VmState.class), inherited, inputs));
        }
    }

    private Props<VmState> marked(Props<VmState> outputs, SecretPaths inherited, Props<VmArgs> inputs) {
        SecretsByVm.of(connection).note(outputs.value().vmId(), inherited.and(inputs));
        return inherited.markApplied(outputs, inputs);
    }

    private Created<VmState> finish(VmReader reader, Conception conception, @Nullable LiveVm leftover, Call call) {
        Props<VmArgs> inputs = conception.goal().inputs();
        VmArgs args = inputs.value();
        LiveVm vm;
        try {
            vm = leftover == null
                    ? make(reader, conception, call)
                    : resume(reader, reader.presumingPool(leftover, args.pool()), call);
        } catch (Maker.Interrupted interrupted) {
            Goal goal = goalOf(conception, interrupted.vm);
            VmMemory memory =
                    goal.memory().seeing(interrupted.vm).with(goal.memory().sources(), null, goal.unfinished());

            throw new PartialFailure(
                    Integer.toString(interrupted.vm.id()),
                    VmOutputs.of(inputs, interrupted.vm, memory, GuestAddresses.NONE),
                    interrupted.failure);
        }
        nursery.record(vm, Conception.nameOf(conception.goal().identity(), args), Boolean.TRUE.equals(args.template()));
        return new Created<>(
                Integer.toString(vm.id()),
                new Reconciler(connection, reader.watch(), call, Reconciler.Marking.KEEP)
                        .run(goalOf(conception, vm), vm, GuestAddresses.NONE));
    }

    /** A half-made clone stands in for a source that has gone since. */
    private static LiveVm sourceOf(Placement placement, CloneFrom cloneFrom, @Nullable LiveVm leftover) {
        try {
            return placement.sourceOf(cloneFrom);
        } catch (UserError missing) {
            if (leftover == null) throw missing;
            return leftover.with("description", null).with(VmConfig.POOL, null);
        }
    }

    private LiveVm make(VmReader reader, Conception conception, Call call) {
        // What would leave a stray VM is refused even when there was no preview.
        Preflight storages = new Preflight(reader.cluster(), reader.watch(), connection.memory());
        new Needs(storages, conception.goal(), conception.start(), conception.plan()).storages();
        LiveVm source = conception.route().source();
        if (source != null) {
            new CloneLimits(
                            storages,
                            Objects.requireNonNull(conception.goal().args().cloneFrom()))
                    .check(source);
        }
        PlanChecks.run(storages, conception.planned());
        new AttachedVolumes(storages, conception.goal(), conception.start(), conception.plan()).check();
        ImageSizes.check(
                reader.cluster(),
                reader.watch(),
                conception.goal(),
                conception.plan(),
                conception.route().node());
        conception.plan().problems().addAll(storages.problems());
        new SharedDisks(connection, Gate.of(connection, call, reader.watch()))
                .check(conception.goal(), conception.start(), conception.plan());
        new Clashes(reader, conception)
                .find(predecessors.of(call).map(old -> old.state().vmId()).orElse(0))
                .forEach(clash -> conception.plan().problems().error(clash.path(), clash.cause(), clash.fix()));
        conception.plan().problems().throwIfErrors();
        return new Maker(reader, nursery, conception).make();
    }

    private static LiveVm resume(VmReader reader, LiveVm vm, Call call) {
        call.info("Resuming VM " + vm.id() + ", which an earlier run left unfinished.");
        reader.cluster().api().awaitTasks(reader.watch(), vm.node(), vm.id());
        return reader.withPower(reader.reread(vm));
    }

    private static Goal goalOf(Conception conception, LiveVm vm) {
        Goal planned = conception.goal();
        VmConfig baseline = conception.route().source() == null
                ? Baselines.afterCreate(planned.inputs(), vm.config())
                : planned.baseline();
        return Goal.afterBirth(
                planned.identity(),
                planned.inputs(),
                baseline,
                conception.route().node());
    }
}
