package dev.pulumiproxmox.container;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.container.apply.ContainerOperation;
import dev.pulumiproxmox.container.apply.ContainerReconciler;
import dev.pulumiproxmox.container.args.ContainerArgs;
import dev.pulumiproxmox.container.check.ContainerCheck;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.create.ContainerCreatePlan;
import dev.pulumiproxmox.container.create.ContainerCreator;
import dev.pulumiproxmox.container.output.ContainerForecast;
import dev.pulumiproxmox.container.plan.ContainerPlan;
import dev.pulumiproxmox.container.plan.DesiredContainer;
import dev.pulumiproxmox.container.state.ContainerState;
import dev.pulumiproxmox.gate.SameCluster;
import dev.pulumiproxmox.guest.GuestResource;
import dev.pulumiproxmox.guest.apply.GuestDestroyer;
import dev.pulumiproxmox.guest.apply.Marking;
import dev.pulumiproxmox.guest.apply.OwnGuest;
import dev.pulumiproxmox.guest.create.CreatedInRun;
import dev.pulumiproxmox.guest.create.UnfinishedGuests;
import dev.pulumiproxmox.guest.output.SecretPaths;
import dev.pulumiproxmox.guest.plan.ReturningDisks;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.Created;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Props;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The life cycle of a container. Its id is the VMID, and its {@link ContainerProof} shows that it is still the same one. */
public final class Container extends GuestResource<ContainerArgs, ContainerState, LiveContainer>
        implements SameCluster.Proof<ContainerState> {
    private final CreatedInRun<ContainerCreatePlan> createdInRun = new CreatedInRun<>();
    private final UnfinishedGuests unfinishedGuests = new UnfinishedGuests();

    public Container(Connection connection) {
        super(connection);
    }

    @Override
    public String name() {
        return "Container";
    }

    @Override
    public Class<ContainerArgs> inputType() {
        return ContainerArgs.class;
    }

    @Override
    public Class<ContainerState> outputType() {
        return ContainerState.class;
    }

    @Override
    protected ContainerOperation begin(Call call) {
        return new ContainerOperation(connection, call, connection.context(call));
    }

    @Override
    protected void checkInputs(Props<ContainerArgs> inputs, Problems problems) {
        ContainerCheck.check(inputs, problems);
    }

    @Override
    protected Changes compare(Edit<ContainerArgs, ContainerState> edit, Call call) {
        return ContainerDiff.between(edit, call);
    }

    @Override
    public Props<ContainerState> previewCreate(Props<ContainerArgs> inputs, Call call) {
        preview(call).checkCreate(inputs);
        return ContainerForecast.ofCreate(inputs);
    }

    @Override
    protected Created<ContainerState> make(Props<ContainerArgs> inputs, Call call) {
        return new ContainerCreator(begin(call), createdInRun, predecessors, unfinishedGuests).create(inputs);
    }

    @Override
    protected Optional<Stored<ContainerArgs, ContainerState>> read(
            Stored<ContainerArgs, ContainerState> stored, Call call) {
        return new ContainerRefresher(begin(call)).refresh(stored);
    }

    @Override
    public Optional<Stored<ContainerArgs, ContainerState>> adopt(String id, Call call) {
        return new ContainerRefresher(begin(call)).adopt(id);
    }

    @Override
    public Props<ContainerState> previewUpdate(Edit<ContainerArgs, ContainerState> edit, Call call) {
        ContainerState state = edit.old().outputs().value();
        ContainerPlan plan = preview(call).checkUpdate(edit);
        DesiredContainer desired = DesiredContainer.ofEdit(call.urn(), edit, state.recall());
        return SecretPaths.of(edit.old()).markApplied(ContainerForecast.ofUpdate(desired, state, plan), edit.inputs());
    }

    @Override
    protected Props<ContainerState> change(Edit<ContainerArgs, ContainerState> edit, Call call) {
        ContainerOperation operation = begin(call);
        ContainerState state = edit.old().outputs().value();
        LiveContainer container = new OwnGuest<>(operation, state).require();
        DesiredContainer desired = DesiredContainer.ofEdit(call.urn(), edit, container);
        if (connection.preflight(call).isEmpty()) ReturningDisks.refuseUnpreviewedLoss(desired, container);
        Marking marking = Marking.ofUpdate(
                state, container, SecretPaths.of(edit.old()).lacksAnyOf(desired.declared(), edit.inputs()));
        return SecretPaths.updating(edit, container, () -> new ContainerReconciler(operation, marking)
                .run(desired, container, state.addresses()));
    }

    @Override
    public void checkReplacement(
            Stored<ContainerArgs, ContainerState> stored, Props<ContainerArgs> successor, Call call) {
        preview(call).checkSuccessor(stored.outputs().value(), successor);
    }

    @Override
    protected void destroy(Stored<ContainerArgs, ContainerState> stored, Call call) {
        new GuestDestroyer<>(
                        begin(call), stored.inputs().value(), stored.outputs().value())
                .destroy(stopped -> {});
    }

    @Override
    public Collection<String> nodes(ContainerState state) {
        return List.of(state.node());
    }

    /** Its identity line or a MAC address proves its cluster, also after that cluster's id has changed. */
    @Override
    public boolean isPresent(ContainerState state, Call call) {
        ContainerOperation operation = begin(call);
        return operation.cluster().vms().get(operation.context()).containsKey(state.vmId())
                && operation
                        .reader()
                        .find(state.vmId())
                        .filter(state::isMachine)
                        .isPresent();
    }

    private ContainerPreview preview(Call call) {
        return new ContainerPreview(begin(call), createdInRun, predecessors);
    }
}
