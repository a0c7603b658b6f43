package dev.pulumiproxmox.vm;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.guest.GuestResource;
import dev.pulumiproxmox.guest.create.CreatedInRun;
import dev.pulumiproxmox.guest.output.SecretPaths;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.Created;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.vm.apply.VmDestroyer;
import dev.pulumiproxmox.vm.apply.VmOperation;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.check.VmCheck;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.create.CreatePlan;
import dev.pulumiproxmox.vm.create.VmCreator;
import dev.pulumiproxmox.vm.output.OutputForecast;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.Optional;

/** The life cycle of a VM. Its id is the VMID, and its UUID proves that it is still the same machine. */
public final class VirtualMachine extends GuestResource<VmArgs, VmState, LiveVm> {
    private final CreatedInRun<CreatePlan> createdInRun = new CreatedInRun<>();
    private final VmCreator creator;

    public VirtualMachine(Connection connection) {
        super(connection);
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
    public Props<VmState> previewCreate(Props<VmArgs> inputs, Call call) {
        createPreview(call).check(inputs);
        return OutputForecast.ofCreate(inputs);
    }

    @Override
    public Optional<Stored<VmArgs, VmState>> adopt(String id, Call call) {
        return new VmRefresher(begin(call)).adopt(id);
    }

    @Override
    public Props<VmState> previewUpdate(Edit<VmArgs, VmState> edit, Call call) {
        VmState state = edit.old().outputs().value();
        Plan plan = new UpdatePreview(begin(call), predecessors).check(edit);
        DesiredState desired = DesiredState.ofEdit(DesiredState.Identity.of(call), edit, state.recall());
        return SecretPaths.of(edit.old()).markApplied(OutputForecast.ofUpdate(desired, state, plan), edit.inputs());
    }

    @Override
    public void checkReplacement(Stored<VmArgs, VmState> stored, Props<VmArgs> successor, Call call) {
        createPreview(call).checkSuccessor(stored.outputs().value(), successor);
    }

    @Override
    protected VmOperation begin(Call call) {
        return VmOperation.begin(connection, call);
    }

    @Override
    protected void checkInputs(Props<VmArgs> inputs, Problems problems) {
        VmCheck.check(inputs, problems);
    }

    @Override
    protected Changes compare(Edit<VmArgs, VmState> edit, Call call) {
        return VmDiff.between(edit, call);
    }

    @Override
    protected Created<VmState> make(Props<VmArgs> inputs, Call call) {
        return creator.create(inputs, call);
    }

    @Override
    protected Optional<Stored<VmArgs, VmState>> read(Stored<VmArgs, VmState> stored, Call call) {
        return new VmRefresher(begin(call)).refresh(stored);
    }

    @Override
    protected Props<VmState> change(Edit<VmArgs, VmState> edit, Call call) {
        return new VmUpdater(begin(call)).update(edit);
    }

    @Override
    protected void destroy(Stored<VmArgs, VmState> stored, Call call) {
        new VmDestroyer(begin(call), stored.outputs().value())
                .destroy(stored.inputs().value());
    }

    private CreatePreview createPreview(Call call) {
        return new CreatePreview(begin(call), createdInRun, predecessors);
    }
}
