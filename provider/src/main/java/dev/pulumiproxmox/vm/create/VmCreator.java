package dev.pulumiproxmox.vm.create;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Created;
import dev.pulumiproxmox.protocol.PartialFailure;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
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
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.preflight.AttachedVolumes;
import dev.pulumiproxmox.vm.preflight.CloneLimits;
import dev.pulumiproxmox.vm.preflight.PlanChecks;
import dev.pulumiproxmox.vm.preflight.Requirements;
import dev.pulumiproxmox.vm.state.VmMemory;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Creates a VM, or finishes the one that an earlier run began. */
public final class VmCreator {
    private final Connection connection;
    private final CreatedInRun createdInRun;
    private final Predecessors predecessors;
    private final UnfinishedVms leftovers = new UnfinishedVms();

    public VmCreator(Connection connection, CreatedInRun createdInRun, Predecessors predecessors) {
        this.predecessors = predecessors;
        this.connection = connection;
        this.createdInRun = createdInRun;
    }

    public Created<VmState> create(Props<VmArgs> inputs, Call call) {
        Cluster cluster = connection.cluster();
        CallContext context = connection.context(call);
        VmReader reader = new VmReader(cluster, context);
        NodeChooser placement = new NodeChooser(cluster, context, connection.memory(), createdInRun);
        DesiredState.Identity identity = DesiredState.Identity.of(call);
        VmArgs args = inputs.value();
        String name = CreatePlan.nameOf(identity, args);

        LiveVm vm =
                leftovers.find(reader, call, predecessors, name, args.vmId()).orElse(null);
        LiveVm source = args.cloneFrom() == null ? null : sourceOf(placement, args.cloneFrom(), vm);
        CreatePlan createPlan = placement.planCreate(identity, inputs, source, vm == null ? null : vm.node());
        SecretPaths inherited = source == null
                ? SecretPaths.NONE
                : SecretsByVm.of(connection)
                        .ofSource(source.id())
                        .inheritedBy(createPlan.desired().memory());
        try {
            Created<VmState> created = finish(reader, createPlan, vm, call);
            return new Created<>(created.id(), marked(created.outputs(), inherited, inputs));
        } catch (PartialFailure failure) {
            throw failure.with(marked(failure.outputs(VmState.class), inherited, inputs));
        }
    }

    private Props<VmState> marked(Props<VmState> outputs, SecretPaths inherited, Props<VmArgs> inputs) {
        SecretsByVm.of(connection).note(outputs.value().vmId(), inherited.and(inputs));
        return inherited.markApplied(outputs, inputs);
    }

    private Created<VmState> finish(VmReader reader, CreatePlan createPlan, @Nullable LiveVm leftover, Call call) {
        Props<VmArgs> inputs = createPlan.desired().inputs();
        VmArgs args = inputs.value();
        LiveVm vm;
        try {
            vm = leftover == null
                    ? make(reader, createPlan, call)
                    : resume(reader, reader.presumingPool(leftover, args.pool()), call);
        } catch (CreateRequest.Interrupted interrupted) {
            DesiredState desired = desiredStateOf(createPlan, interrupted.vm);
            VmMemory memory = desired.memory()
                    .seeing(interrupted.vm)
                    .with(desired.memory().sources(), null, desired.unfinished());

            throw new PartialFailure(
                    Integer.toString(interrupted.vm.id()),
                    VmOutputs.of(inputs, interrupted.vm, memory, GuestAddresses.NONE),
                    interrupted.failure);
        }
        createdInRun.record(
                vm, CreatePlan.nameOf(createPlan.desired().identity(), args), Boolean.TRUE.equals(args.template()));
        return new Created<>(
                Integer.toString(vm.id()),
                new Reconciler(connection, reader.context(), call, Reconciler.Marking.KEEP)
                        .run(desiredStateOf(createPlan, vm), vm, GuestAddresses.NONE));
    }

    /** A half-made clone stands in for a source that has gone since. */
    private static LiveVm sourceOf(NodeChooser placement, CloneFrom cloneFrom, @Nullable LiveVm leftover) {
        try {
            return placement.sourceOf(cloneFrom);
        } catch (UserError missing) {
            if (leftover == null) throw missing;
            return leftover.with("description", null).with(VmConfig.POOL, null);
        }
    }

    private LiveVm make(VmReader reader, CreatePlan createPlan, Call call) {
        // What would leave a stray VM is refused even when there was no preview.
        Preflight storages = new Preflight(reader.cluster(), reader.context(), connection.memory());
        new Requirements(storages, createPlan.desired(), createPlan.start(), createPlan.plan()).storages();
        LiveVm source = createPlan.route().source();
        if (source != null) {
            new CloneLimits(
                            storages,
                            Objects.requireNonNull(createPlan.desired().args().cloneFrom()))
                    .check(source);
        }
        PlanChecks.run(storages, createPlan.planned());
        new AttachedVolumes(storages, createPlan.desired(), createPlan.start(), createPlan.plan()).check();
        ImageSizes.check(
                reader.cluster(),
                reader.context(),
                createPlan.desired(),
                createPlan.plan(),
                createPlan.route().node());
        createPlan.plan().problems().addAll(storages.problems());
        new SharedDisks(connection, Gate.of(connection, call, reader.context()))
                .check(createPlan.desired(), createPlan.start(), createPlan.plan());
        new Clashes(reader, createPlan)
                .find(predecessors.of(call).map(old -> old.state().vmId()).orElse(0))
                .forEach(clash -> createPlan.plan().problems().error(clash.path(), clash.cause(), clash.fix()));
        createPlan.plan().problems().throwIfErrors();
        return new CreateRequest(reader, createdInRun, createPlan).make();
    }

    private static LiveVm resume(VmReader reader, LiveVm vm, Call call) {
        call.info("Resuming VM " + vm.id() + ", which an earlier run left unfinished.");
        reader.cluster().api().awaitTasks(reader.context(), vm.node(), vm.id());
        return reader.withPower(reader.reread(vm));
    }

    private static DesiredState desiredStateOf(CreatePlan createPlan, LiveVm vm) {
        DesiredState planned = createPlan.desired();
        VmConfig baseline = createPlan.route().source() == null
                ? Baselines.afterCreate(planned.inputs(), vm.config())
                : planned.baseline();
        return DesiredState.afterCreate(
                planned.identity(),
                planned.inputs(),
                baseline,
                createPlan.route().node());
    }
}
