package dev.pulumiproxmox.vm.create;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.guest.Predecessors;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Created;
import dev.pulumiproxmox.protocol.PartialFailure;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.vm.agent.GuestAddresses;
import dev.pulumiproxmox.vm.apply.Reconciler;
import dev.pulumiproxmox.vm.apply.SharedDisks;
import dev.pulumiproxmox.vm.apply.VmOperation;
import dev.pulumiproxmox.vm.args.CloneFrom;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.output.SecretPaths;
import dev.pulumiproxmox.vm.output.SecretsByVm;
import dev.pulumiproxmox.vm.output.VmOutputs;
import dev.pulumiproxmox.vm.plan.Baselines;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.preflight.AttachedVolumes;
import dev.pulumiproxmox.vm.preflight.CloneLimits;
import dev.pulumiproxmox.vm.preflight.ImageSizes;
import dev.pulumiproxmox.vm.preflight.LiveCopies;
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
    private final Predecessors<VmState> predecessors;
    private final UnfinishedVms unfinishedVms = new UnfinishedVms();

    public VmCreator(Connection connection, CreatedInRun createdInRun, Predecessors<VmState> predecessors) {
        this.predecessors = predecessors;
        this.connection = connection;
        this.createdInRun = createdInRun;
    }

    public Created<VmState> create(Props<VmArgs> inputs, Call call) {
        VmOperation operation = VmOperation.begin(connection, call);
        NodeChooser nodeChooser =
                new NodeChooser(operation.cluster(), operation.context(), connection.memory(), createdInRun);
        DesiredState.Identity identity = DesiredState.Identity.of(call);
        VmArgs args = inputs.value();
        String name = CreatePlan.nameOf(identity, args);

        LiveVm vm =
                unfinishedVms.find(operation, predecessors, name, args.vmId()).orElse(null);
        LiveVm source = args.cloneFrom() == null ? null : sourceOf(nodeChooser, args.cloneFrom(), vm);
        CreatePlan createPlan = nodeChooser.planCreate(identity, inputs, source, vm == null ? null : vm.node());
        SecretPaths inherited = source == null
                ? SecretPaths.NONE
                : SecretsByVm.of(connection)
                        .ofSource(source.id())
                        .inheritedBy(createPlan.desired().memory());
        try {
            Created<VmState> created = finish(operation, createPlan, vm);
            return new Created<>(created.id(), marked(created.outputs(), inherited, inputs));
        } catch (PartialFailure failure) {
            throw failure.with(marked(failure.outputs(VmState.class), inherited, inputs));
        }
    }

    private Props<VmState> marked(Props<VmState> outputs, SecretPaths inherited, Props<VmArgs> inputs) {
        SecretsByVm.of(connection).note(outputs.value().vmId(), inherited.and(inputs));
        return inherited.markApplied(outputs, inputs);
    }

    private Created<VmState> finish(VmOperation operation, CreatePlan createPlan, @Nullable LiveVm unfinished) {
        Props<VmArgs> inputs = createPlan.desired().inputs();
        VmArgs args = inputs.value();
        LiveVm vm;
        try {
            vm = unfinished == null
                    ? make(operation, createPlan)
                    : resume(operation, operation.reader().presumingPool(unfinished, args.pool()));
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
        DesiredState desired = desiredStateOf(createPlan, vm);
        return new Created<>(
                Integer.toString(vm.id()),
                new Reconciler(operation, Reconciler.Marking.KEEP)
                        .run(unfinished == null ? desired : desired.resumed(), vm, GuestAddresses.NONE));
    }

    /** A half-made clone stands in for a source that has gone since. */
    private static LiveVm sourceOf(NodeChooser nodeChooser, CloneFrom cloneFrom, @Nullable LiveVm unfinished) {
        try {
            return nodeChooser.sourceOf(cloneFrom);
        } catch (UserError missing) {
            if (unfinished == null) throw missing;
            return unfinished.with("description", null).with(VmConfig.POOL, null);
        }
    }

    private LiveVm make(VmOperation operation, CreatePlan createPlan) {
        // What would leave a stray VM is refused even when there was no preview.
        Preflight preflight = operation.newPreflight();
        new Requirements(preflight, createPlan.desired(), createPlan.start(), createPlan.plan()).storages();
        LiveVm source = createPlan.route().source();
        if (source != null) {
            new CloneLimits(
                            preflight,
                            Objects.requireNonNull(createPlan.desired().args().cloneFrom()))
                    .check(source);
            if (createPlan.route().storage() != null) {
                new LiveCopies(preflight).checkClone(source, createPlan.route().storage());
            }
        }
        PlanChecks.run(preflight, createPlan.planned());
        new AttachedVolumes(preflight, createPlan.desired(), createPlan.start(), createPlan.plan()).check();
        Problems problems = createPlan.problems();
        problems.addAll(ImageSizes.check(
                operation.cluster(),
                operation.context(),
                createPlan.desired(),
                createPlan.plan(),
                createPlan.route().node()));
        problems.addAll(preflight.problems());
        problems.addAll(new SharedDisks(operation).check(createPlan.desired(), createPlan.start(), createPlan.plan()));
        new Clashes(operation, createPlan, false)
                .find(predecessors
                        .of(operation.call())
                        .map(old -> old.state().vmId())
                        .orElse(0))
                .forEach(clash -> problems.error(clash.path(), clash.cause(), clash.fix()));
        problems.throwIfErrors();
        return new CreateRequest(operation, createdInRun, createPlan).make();
    }

    private static LiveVm resume(VmOperation operation, LiveVm vm) {
        operation.call().info("Resuming VM " + vm.id() + ", which an earlier run left unfinished.");
        operation.awaitTasks(vm);
        return operation.reader().rereadWithPower(vm);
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
