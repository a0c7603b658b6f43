package dev.pulumiproxmox.vm.create;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.guest.apply.Marking;
import dev.pulumiproxmox.guest.apply.SharedDisks;
import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.guest.create.CloneSources;
import dev.pulumiproxmox.guest.create.CreatedInRun;
import dev.pulumiproxmox.guest.create.GuestCreation;
import dev.pulumiproxmox.guest.create.Predecessors;
import dev.pulumiproxmox.guest.create.UnfinishedGuests;
import dev.pulumiproxmox.guest.output.SecretsByGuest;
import dev.pulumiproxmox.guest.preflight.AttachedVolumes;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Created;
import dev.pulumiproxmox.protocol.PartialFailure;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.vm.apply.Reconciler;
import dev.pulumiproxmox.vm.apply.VmOperation;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.output.VmOutputs;
import dev.pulumiproxmox.vm.plan.Baselines;
import dev.pulumiproxmox.vm.plan.DesiredState;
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
    private final CreatedInRun<CreatePlan> createdInRun;
    private final Predecessors<VmState> predecessors;
    private final UnfinishedGuests unfinishedGuests = new UnfinishedGuests();

    public VmCreator(Connection connection, CreatedInRun<CreatePlan> createdInRun, Predecessors<VmState> predecessors) {
        this.predecessors = predecessors;
        this.connection = connection;
        this.createdInRun = createdInRun;
    }

    public Created<VmState> create(Props<VmArgs> inputs, Call call) {
        VmOperation operation = VmOperation.begin(connection, call);

        DesiredState.Identity identity = DesiredState.Identity.of(call);
        VmArgs args = inputs.value();
        String name = CreatePlan.nameOf(identity, args);

        LiveVm vm = unfinishedGuests
                .find(operation, predecessors, name, args.vmId())
                .orElse(null);
        LiveVm source = args.cloneFrom() == null
                ? null
                : new CloneSources<>(operation, createdInRun).findForCreate(args.cloneFrom(), vm);
        CreatePlan createPlan =
                new NodeChooser(operation).planCreate(identity, inputs, source, vm == null ? null : vm.node());
        return SecretsByGuest.of(connection)
                .creating(source, createPlan.desired(), VmState.class, () -> finish(operation, createPlan, vm));
    }

    private Created<VmState> finish(VmOperation operation, CreatePlan createPlan, @Nullable LiveVm unfinished) {
        Props<VmArgs> inputs = createPlan.desired().inputs();
        VmArgs args = inputs.value();
        GuestCreation.Made<LiveVm> made = unfinished == null
                ? make(operation, createPlan)
                : new GuestCreation.Made<>(UnfinishedGuests.resume(operation, unfinished, args.pool()), null);
        LiveVm vm = made.guest();
        DesiredState desired = desiredStateOf(createPlan, vm);
        if (made.failure() != null) {
            VmMemory memory = desired.memory().seeing(vm).with(desired.memory().sources(), null, desired.unfinished());
            throw new PartialFailure(
                    Integer.toString(vm.id()), VmOutputs.of(inputs, vm, memory, GuestAddresses.NONE), made.failure());
        }
        createdInRun.record(createPlan, vm.id());
        return new Created<>(
                Integer.toString(vm.id()),
                new Reconciler(operation, Marking.KEEP)
                        .run(unfinished == null ? desired : desired.resumed(), vm, GuestAddresses.NONE));
    }

    private GuestCreation.Made<LiveVm> make(VmOperation operation, CreatePlan createPlan) {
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
        String pool = createPlan.desired().args().pool();
        if (pool != null) preflight.pool(PropertyPath.of("pool"), pool);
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
        return new CreateRequest(operation, createPlan).make();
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
