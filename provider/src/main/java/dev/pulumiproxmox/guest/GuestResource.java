package dev.pulumiproxmox.guest;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.config.RequestedPower;
import dev.pulumiproxmox.guest.apply.GuestOperation;
import dev.pulumiproxmox.guest.apply.MarkedGuests;
import dev.pulumiproxmox.guest.args.GuestArgs;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.create.Predecessors;
import dev.pulumiproxmox.guest.create.Replacement;
import dev.pulumiproxmox.guest.create.VmIds;
import dev.pulumiproxmox.guest.output.SecretPaths;
import dev.pulumiproxmox.guest.output.SecretsByGuest;
import dev.pulumiproxmox.guest.state.GuestState;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.Created;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.Resource;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The life cycle that VMs and containers share. A guest's id is its VMID.
 *
 * @param <A> the inputs
 * @param <S> the outputs
 * @param <G> the guest as it is read
 */
public abstract class GuestResource<
                A extends Record & GuestArgs, S extends Record & GuestState<G>, G extends LiveGuest<G>>
        implements Resource<A, S> {
    protected final Connection connection;
    protected final Predecessors<S> predecessors = new Predecessors<>();

    protected GuestResource(Connection connection) {
        this.connection = connection;
    }

    /** The time limit starts now, so make one for each call. */
    protected abstract GuestOperation<G> begin(Call call);

    protected abstract void checkInputs(Props<A> inputs, Problems problems);

    protected abstract Changes compare(Edit<A, S> edit, Call call);

    /** Creates the guest, or finishes the one that an earlier run began. */
    protected abstract Created<S> make(Props<A> inputs, Call call);

    protected abstract Optional<Stored<A, S>> read(Stored<A, S> stored, Call call);

    protected abstract Props<S> change(Edit<A, S> edit, Call call);

    protected abstract void destroy(Stored<A, S> stored, Call call);

    @Override
    public final void check(Props<A> inputs, Problems problems, Call call) {
        checkInputs(inputs, problems);
        Optional.ofNullable(inputs.value().vmId()).ifPresent(id -> {
            VmIds.of(connection.memory()).declare(id, call, problems);
            connection.memory().declareVmId(id);
            RequestedPower.of(connection.memory()).ofGuest(id, inputs.value().started());
        });
    }

    @Override
    public final Changes diff(Edit<A, S> edit, Call call) {
        Changes changes = compare(edit, call);
        S state = edit.old().outputs().value();
        predecessors.met(call, state, changes);
        if (call.isDeclared() && changes.replaces().isEmpty()) {
            RequestedPower.of(connection.memory())
                    .ofGuest(state.vmId(), edit.inputs().value().started());
        }
        SecretsByGuest.of(connection)
                .note(state.vmId(), SecretPaths.of(edit.old()).and(edit.inputs()));
        return changes;
    }

    @Override
    public final Created<S> create(Props<A> inputs, Call call) {
        predecessors.of(call).ifPresent(old -> new Replacement<>(begin(call), old.state(), inputs).begin());
        // With such an id the guest would own a volume that is meant to outlive it.
        VmIds ids = VmIds.of(connection.memory());
        connection.memory().reservedForVolumes().forEach(ids::passOver);
        inputs.tree().fields().values().stream()
                .flatMap(devices -> devices.children().values().stream())
                .flatMap(device -> Stream.ofNullable(device.children().get("volume")))
                .flatMap(Value::texts)
                .flatMap(volume -> VolumeId.parse(volume).stream())
                .flatMapToInt(volume -> volume.owner().stream())
                .forEach(ids::passOver);
        Integer declaredId = inputs.value().vmId();
        Created<S> created = declaredId == null
                ? make(inputs, call)
                : connection.memory().creatingGuest(declaredId, () -> make(inputs, call));
        RequestedPower.of(connection.memory())
                .ofCreatedGuest(created.outputs().value().vmId(), inputs.value().started());
        return created;
    }

    @Override
    public final Optional<Stored<A, S>> refresh(Stored<A, S> stored, Call call) {
        Optional<Stored<A, S>> refreshed = read(stored, call);
        if (refreshed.isPresent()) {
            predecessors.met(call, stored.outputs().value(), Changes.NONE);
        }
        return refreshed;
    }

    @Override
    public final Props<S> update(Edit<A, S> edit, Call call) {
        return begin(call)
                .gate()
                .activity()
                .during(call, edit.old().outputs().value().vmId(), () -> change(edit, call));
    }

    @Override
    public final void delete(Stored<A, S> stored, Call call) {
        S state = stored.outputs().value();
        begin(call).gate().activity().during(call, state.vmId(), () -> {
            destroy(stored, call);
            return state;
        });
        predecessors.deleted(call, state);
    }

    @Override
    public final Set<String> objects(S state) {
        return Set.copyOf(List.of("vm/" + state.vmId(), state.objectName()));
    }

    @Override
    public final void close() {
        MarkedGuests.of(connection).clearAll();
    }
}
