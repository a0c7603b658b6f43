package dev.pulumiproxmox.vm;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.guest.Predecessors;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.Created;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.Resource;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.vm.apply.Destroyer;
import dev.pulumiproxmox.vm.apply.MarkedVms;
import dev.pulumiproxmox.vm.apply.VmOperation;
import dev.pulumiproxmox.vm.args.Disk;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.check.VmCheck;
import dev.pulumiproxmox.vm.create.CreatedInRun;
import dev.pulumiproxmox.vm.create.VmCreator;
import dev.pulumiproxmox.vm.output.OutputForecast;
import dev.pulumiproxmox.vm.output.SecretPaths;
import dev.pulumiproxmox.vm.output.SecretsByVm;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The life cycle of a VM. Its id is the VMID, and its UUID proves that it is still the same machine. */
public final class VirtualMachine implements Resource<VmArgs, VmState> {
    private final Connection connection;
    private final CreatedInRun createdInRun = new CreatedInRun();
    private final Predecessors<VmState> predecessors = new Predecessors<>(VmState::vmId);
    private final VmCreator creator;

    public VirtualMachine(Connection connection) {
        this.connection = connection;
        this.creator = new VmCreator(connection, createdInRun, predecessors);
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
        createPreview(call).check(inputs);
        return OutputForecast.ofCreate(inputs);
    }

    @Override
    public Created<VmState> create(Props<VmArgs> inputs, Call call) {
        predecessors.of(call).ifPresent(old -> new Replacement(VmOperation.begin(connection, call), old.state(), inputs)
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
        Optional<Stored<VmArgs, VmState>> refreshed =
                new VmRefresher(VmOperation.begin(connection, call)).refresh(stored);
        if (refreshed.isPresent()) {
            predecessors.met(call, stored.outputs().value(), Changes.NONE);
        }
        return refreshed;
    }

    @Override
    public Optional<Stored<VmArgs, VmState>> adopt(String id, Call call) {
        return new VmRefresher(VmOperation.begin(connection, call)).adopt(id);
    }

    @Override
    public Props<VmState> previewUpdate(Edit<VmArgs, VmState> edit, Call call) {
        VmState state = edit.old().outputs().value();
        Plan plan = new UpdatePreview(VmOperation.begin(connection, call), predecessors).check(edit);
        DesiredState desired = DesiredState.ofEdit(DesiredState.Identity.of(call), edit, state.recall());
        return SecretPaths.of(edit.old()).markApplied(OutputForecast.ofUpdate(desired, state, plan), edit.inputs());
    }

    @Override
    public Props<VmState> update(Edit<VmArgs, VmState> edit, Call call) {
        VmOperation operation = VmOperation.begin(connection, call);
        return operation
                .gate()
                .activity()
                .during(call, edit.old().outputs().value().vmId(), () -> new VmUpdater(operation).update(edit));
    }

    @Override
    public void checkReplacement(Stored<VmArgs, VmState> stored, Props<VmArgs> successor, Call call) {
        createPreview(call).checkSuccessor(stored.outputs().value(), successor);
    }

    @Override
    public void delete(Stored<VmArgs, VmState> stored, Call call) {
        VmState state = stored.outputs().value();
        VmOperation operation = VmOperation.begin(connection, call);
        Destroyer destroyer = new Destroyer(operation, stored.inputs().value(), state);
        operation.gate().activity().during(call, state.vmId(), () -> {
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

    private CreatePreview createPreview(Call call) {
        return new CreatePreview(VmOperation.begin(connection, call), createdInRun, predecessors);
    }
}
