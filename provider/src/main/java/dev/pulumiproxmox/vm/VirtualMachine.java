package dev.pulumiproxmox.vm;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.Created;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.PartialFailure;
import dev.pulumiproxmox.protocol.Resource;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.vm.apply.ClusterFactsReader;
import dev.pulumiproxmox.vm.apply.Destroyer;
import dev.pulumiproxmox.vm.apply.GuestEdits;
import dev.pulumiproxmox.vm.apply.MarkedVms;
import dev.pulumiproxmox.vm.apply.OwnVm;
import dev.pulumiproxmox.vm.apply.Reconciler;
import dev.pulumiproxmox.vm.apply.SeedFiles;
import dev.pulumiproxmox.vm.apply.VmReader;
import dev.pulumiproxmox.vm.args.Disk;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.check.VmCheck;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Marker;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.create.Baselines;
import dev.pulumiproxmox.vm.create.CreatedInRun;
import dev.pulumiproxmox.vm.create.Predecessors;
import dev.pulumiproxmox.vm.create.VmCreator;
import dev.pulumiproxmox.vm.guest.GuestAddresses;
import dev.pulumiproxmox.vm.guest.GuestAgent;
import dev.pulumiproxmox.vm.output.LiveInputs;
import dev.pulumiproxmox.vm.output.OutputForecast;
import dev.pulumiproxmox.vm.output.SecretPaths;
import dev.pulumiproxmox.vm.output.SecretsByVm;
import dev.pulumiproxmox.vm.output.VmOutputs;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.DiskTracker;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.plan.ReturningDisks;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.state.VmMemory;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The life cycle of a VM. Its id is the VMID, and its UUID proves that it is still the same machine. */
public final class VirtualMachine implements Resource<VmArgs, VmState> {
    private static final Pattern IMPORT_ID = Pattern.compile("(?i)/?(?:[a-z0-9-]+/)?(?:qemu/)?([1-9][0-9]{2,8})/?");

    private final Connection connection;
    private final CreatedInRun createdInRun = new CreatedInRun();
    private final Predecessors predecessors = new Predecessors();
    private final VmCreator creator;
    private final VmPreview preview;

    public VirtualMachine(Connection connection) {
        this.connection = connection;
        this.creator = new VmCreator(connection, createdInRun, predecessors);
        this.preview = new VmPreview(connection, createdInRun, predecessors);
    }

    @Override
    public String name() {
        return "VirtualMachine";
    }

    @Override
    public Class<VmArgs> inputType() {
        return VmArgs.class;
    }

    @Override
    public Class<VmState> outputType() {
        return VmState.class;
    }

    @Override
    public void check(Props<VmArgs> inputs, Problems problems, Call call) {
        VmCheck.check(inputs, problems);
        Optional.ofNullable(inputs.value().vmId())
                .ifPresent(id -> createdInRun.ids().declare(id, call, problems));
    }

    @Override
    public Changes diff(Edit<VmArgs, VmState> edit, Call call) {
        Changes changes = VmDiff.between(edit, call);
        VmState state = edit.old().outputs().value();
        predecessors.met(call, state, changes);
        SecretsByVm.of(connection).note(state.vmId(), SecretPaths.of(edit.old()).and(edit.inputs()));
        return changes;
    }

    @Override
    public Props<VmState> previewCreate(Props<VmArgs> inputs, Call call) {

        preview.checkCreate(inputs, call);
        return OutputForecast.ofCreate(inputs);
    }

    @Override
    public Created<VmState> create(Props<VmArgs> inputs, Call call) {
        predecessors.of(call).ifPresent(old -> new Replacement(
                        Gate.of(connection, call, connection.context(call)), old.state(), inputs)
                .begin());
        // With such an id the VM would own a volume that is meant to outlive it.
        connection.memory().reservedForVolumes().forEach(createdInRun.ids()::passOver);
        Objects.requireNonNullElse(inputs.value().disks(), Map.<String, Disk>of()).values().stream()
                .flatMap(disk -> Optional.ofNullable(disk.volume()).flatMap(VolumeId::parse).stream())
                .flatMapToInt(volume -> volume.owner().stream())
                .forEach(createdInRun.ids()::passOver);
        return creator.create(inputs, call);
    }

    @Override
    public Optional<Stored<VmArgs, VmState>> refresh(Stored<VmArgs, VmState> stored, Call call) {
        VmState state = stored.outputs().value();
        VmReader reader = new VmReader(connection.cluster(), connection.context(call));
        OwnVm own = new OwnVm(reader, state);
        Optional<LiveVm> found = own.find();
        if (found.isEmpty()) {
            new SeedFiles(Gate.of(connection, call, connection.context(call)), state.memory(), state.vmId())
                    .warnOfLeftovers();
        }
        return found.map(reader::withListedPower).map(vm -> {
            predecessors.met(call, state, Changes.NONE);
            VmMemory memory =
                    state.memory().withDisks(DiskTracker.since(stored, vm)).seeing(vm);
            SeedMemory seed = memory.seed() == null
                    ? null
                    : memory.seed().withLost(ClusterFactsReader.hasLostSeed(reader.cluster(), reader.context(), vm));
            GuestEdits.Seen seen =
                    new GuestEdits(reader, vm, stored.inputs().value()).look(seed, state.reportedAddresses());
            Props<VmState> outputs = VmOutputs.of(
                    stored.inputs(),
                    vm,
                    memory.with(memory.sources(), seen.seed(), own.unfinishedAfterSeeing(vm)),
                    seen.addresses());
            return new Stored<>(
                    stored.id(),
                    LiveInputs.refreshed(stored.inputs(), vm, new VmConfig(memory.baseline())),
                    secretsOf(stored, vm, outputs).markSeen(outputs, stored.inputs(), stored.outputs()));
        });
    }

    @Override
    public Optional<Stored<VmArgs, VmState>> adopt(String id, Call call) {
        Matcher parts = IMPORT_ID.matcher(id.strip());
        if (!parts.matches()) {
            throw new UserError(
                    "\"" + id + "\" is not the id of a VM. Give one such as 100, pve1/100 or pve1/qemu/100.");
        }
        VmReader reader = new VmReader(connection.cluster(), connection.context(call));
        return reader.find(Integer.parseInt(parts.group(1)))
                .map(reader::withListedPower)
                .map(vm -> {
                    Props<VmArgs> inputs = LiveInputs.imported(vm);
                    VmMemory memory = VmMemory.meeting(Baselines.of(vm.config()), Map.of())
                            .seeing(vm);
                    GuestAddresses addresses = new GuestAgent(reader.cluster().api(), reader.context(), vm)
                            .readAddresses(null)
                            .orElse(GuestAddresses.NONE);
                    return new Stored<>(
                            Integer.toString(vm.id()),
                            inputs,
                            SecretsByVm.of(connection)
                                    .known(vm.id())
                                    .markApplied(
                                            VmOutputs.of(inputs, vm, memory, addresses),
                                            new Props<>(VmArgs.class, Value.Fields.EMPTY, Set.of())));
                });
    }

    @Override
    public Props<VmState> previewUpdate(Edit<VmArgs, VmState> edit, Call call) {
        VmState state = edit.old().outputs().value();
        Plan plan = preview.checkUpdate(edit, context -> ours(state, context), call);
        DesiredState desired = DesiredState.ofEdit(DesiredState.Identity.of(call), edit, state.recall());
        return SecretPaths.of(edit.old()).markApplied(OutputForecast.ofUpdate(desired, state, plan), edit.inputs());
    }

    @Override
    public Props<VmState> update(Edit<VmArgs, VmState> edit, Call call) {
        Gate gate = Gate.of(connection, call, connection.context(call));
        return gate.activity()
                .during(call, edit.old().outputs().value().vmId(), () -> update(edit, gate.context(), call));
    }

    private Props<VmState> update(Edit<VmArgs, VmState> edit, CallContext context, Call call) {
        Stored<VmArgs, VmState> old = edit.old();
        VmState state = old.outputs().value();
        LiveVm vm = ours(state, context);
        DesiredState desired = DesiredState.ofEdit(DesiredState.Identity.of(call), edit, vm);
        if (connection.preflight(call).isEmpty()) {
            ReturningDisks.refuseUnforeseenLoss(desired, vm);
        }
        Reconciler.Marking marking = state.isKnownByMarker()
                ? Reconciler.Marking.KEEP
                : SecretPaths.of(old).lacksAnyOf(edit.inputs())
                        ? Reconciler.Marking.ADD
                        : Marker.showsSecret(vm.config()) ? Reconciler.Marking.KEEP : Reconciler.Marking.CLEAR;
        try {
            Props<VmState> outputs =
                    new Reconciler(connection, context, call, marking).run(desired, vm, state.reportedAddresses());
            return secretsOf(old, vm, outputs).markApplied(outputs, edit.inputs());
        } catch (PartialFailure failure) {
            Props<VmState> outputs = failure.outputs(VmState.class);
            throw failure.with(secretsOf(old, vm, outputs).markSeen(outputs, edit.inputs(), old.outputs()));
        }
    }

    @Override
    public void checkReplacement(Stored<VmArgs, VmState> stored, Props<VmArgs> successor, Call call) {
        preview.checkSuccessor(stored.outputs().value(), successor, call);
    }

    @Override
    public void delete(Stored<VmArgs, VmState> stored, Call call) {
        VmState state = stored.outputs().value();
        Gate gate = Gate.of(connection, call, connection.context(call));
        Destroyer destroyer = new Destroyer(
                new VmReader(gate.cluster(), gate.context()), stored.inputs().value(), state, gate);
        gate.activity().during(call, state.vmId(), () -> {
            destroyer.destroy();
            return state;
        });
        predecessors.deleted(call, state);
    }

    @Override
    public Set<String> objects(VmState state) {
        return Set.copyOf(List.of("vm/" + state.vmId(), state.objectName()));
    }

    @Override
    public void close() {
        MarkedVms.of(connection).clearAll(connection);
    }

    /** @param found the VM before this call wrote to it */
    private static SecretPaths secretsOf(Stored<VmArgs, VmState> stored, LiveVm found, Props<VmState> outputs) {
        SecretPaths known = SecretPaths.of(stored);
        return Marker.showsSecret(found.config()) ? known.andDifferences(stored.outputs(), outputs) : known;
    }

    private LiveVm ours(VmState state, CallContext context) {
        VmReader reader = new VmReader(connection.cluster(), context);
        LiveVm vm = new OwnVm(reader, state).find().orElse(null);
        if (vm == null) {
            throw new UserError((connection.cluster().isIdFree(context, state.vmId())
                                    ? "VM %d no longer exists."
                                    : "VM %d is not the machine that this resource made: its UUID differs, so it is left alone.")
                            .formatted(state.vmId())
                    + " Run `pulumi up --refresh` to create the resource anew.");
        }
        return reader.withPower(vm);
    }
}
