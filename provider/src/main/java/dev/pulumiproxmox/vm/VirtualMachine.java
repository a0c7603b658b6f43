package dev.pulumiproxmox.vm;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.Created;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.Resource;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.Watch;
import dev.pulumiproxmox.vm.apply.Destroyer;
import dev.pulumiproxmox.vm.apply.OwnVm;
import dev.pulumiproxmox.vm.apply.Reconciler;
import dev.pulumiproxmox.vm.apply.Sites;
import dev.pulumiproxmox.vm.apply.VmReader;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.birth.Baselines;
import dev.pulumiproxmox.vm.birth.Birth;
import dev.pulumiproxmox.vm.birth.Nursery;
import dev.pulumiproxmox.vm.check.VmCheck;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Marker;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.guest.GuestAddresses;
import dev.pulumiproxmox.vm.guest.GuestAgent;
import dev.pulumiproxmox.vm.output.LiveInputs;
import dev.pulumiproxmox.vm.output.OutputForecast;
import dev.pulumiproxmox.vm.output.VmOutputs;
import dev.pulumiproxmox.vm.plan.DiskTracker;
import dev.pulumiproxmox.vm.plan.Goal;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.plan.ReturningDisks;
import dev.pulumiproxmox.vm.plan.SeedDrive;
import dev.pulumiproxmox.vm.seed.GuestEdits;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.state.VmMemory;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The life cycle of a VM. Its id is the VMID, and its UUID proves that it is still the same machine. */
public final class VirtualMachine implements Resource<VmArgs, VmState> {
    private static final Pattern IMPORT_ID = Pattern.compile("(?i)/?(?:[a-z0-9-]+/)?(?:qemu/)?([1-9][0-9]{2,8})/?");

    private final Connection connection;
    private final Nursery nursery = new Nursery();
    private final Birth birth;
    private final VmPreview preview;
    /** The VMs for which this run has found a change, by URN. If a Create follows, it replaces that VM. */
    private final Map<String, LiveVm> changing = new ConcurrentHashMap<>();

    public VirtualMachine(Connection connection) {
        this.connection = connection;
        this.birth = new Birth(connection, nursery);
        this.preview = new VmPreview(connection, nursery);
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
        Optional.ofNullable(inputs.value().vmId()).ifPresent(nursery::reserve);
    }

    @Override
    public Changes diff(Edit<VmArgs, VmState> edit, Call call) {
        Changes changes = VmDiff.between(edit, call);
        if (!changes.updates().isEmpty() || !changes.replaces().isEmpty()) {
            changing.put(call.urn(), edit.old().outputs().value().recall());
        }
        return changes;
    }

    @Override
    public Props<VmState> previewCreate(Props<VmArgs> inputs, Call call) {
        LiveVm predecessor = changing.get(call.urn());
        if (predecessor != null) {
            call.warn(describeLoss(predecessor));
        }
        preview.checkCreate(inputs, call);
        return OutputForecast.ofCreate(inputs);
    }

    @Override
    public Created<VmState> create(Props<VmArgs> inputs, Call call) {
        return birth.create(inputs, call);
    }

    @Override
    public Optional<Stored<VmArgs, VmState>> refresh(Stored<VmArgs, VmState> stored, Call call) {
        VmState state = stored.outputs().value();
        VmReader reader = new VmReader(connection.cluster(), connection.watch(call));
        OwnVm own = new OwnVm(reader, state, Marker.of(call.urn()));
        return own.find().map(reader::withListedPower).map(vm -> {
            VmMemory memory =
                    state.memory().withDisks(DiskTracker.since(stored, vm)).seeing(vm);
            SeedMemory seed = memory.seed() == null
                    ? null
                    : memory.seed().withLost(Sites.hasLostSeed(reader.cluster(), reader.watch(), vm));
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
                    outputs.withSecrets(stored.outputs().secrets()));
        });
    }

    @Override
    public Optional<Stored<VmArgs, VmState>> adopt(String id, Call call) {
        Matcher parts = IMPORT_ID.matcher(id.strip());
        if (!parts.matches()) {
            throw new UserError(
                    "\"" + id + "\" is not the id of a VM. Give one such as 100, pve1/100 or pve1/qemu/100.");
        }
        VmReader reader = new VmReader(connection.cluster(), connection.watch(call));
        return reader.find(Integer.parseInt(parts.group(1)))
                .map(reader::withListedPower)
                .map(vm -> {
                    Props<VmArgs> inputs = LiveInputs.imported(vm);
                    VmMemory memory = VmMemory.meeting(Baselines.of(vm.config()), Map.of())
                            .seeing(vm);
                    GuestAddresses addresses = new GuestAgent(reader.cluster().api(), reader.watch(), vm)
                            .glance(null)
                            .orElse(GuestAddresses.NONE);
                    return new Stored<>(Integer.toString(vm.id()), inputs, VmOutputs.of(inputs, vm, memory, addresses));
                });
    }

    @Override
    public Props<VmState> previewUpdate(Edit<VmArgs, VmState> edit, Call call) {
        VmState state = edit.old().outputs().value();
        Plan plan = preview.checkUpdate(edit, watch -> ours(state, watch, call), call);
        return OutputForecast.ofUpdate(Goal.ofEdit(Goal.Identity.of(call), edit, state.recall()), state, plan);
    }

    @Override
    public Props<VmState> update(Edit<VmArgs, VmState> edit, Call call) {
        VmState state = edit.old().outputs().value();
        Watch watch = connection.watch(call);
        LiveVm vm = ours(state, watch, call);
        Goal goal = Goal.ofEdit(Goal.Identity.of(call), edit, vm);
        if (connection.preflight(call).isEmpty()) {
            ReturningDisks.refuseUnforeseenLoss(goal, vm);
        }
        return new Reconciler(connection.cluster(), watch, call).run(goal, vm, state.reportedAddresses());
    }

    @Override
    public void delete(Stored<VmArgs, VmState> stored, Call call) {
        VmState state = stored.outputs().value();
        if (!nursery.hasBorne(state.uuid())) {
            new Destroyer(
                            new VmReader(connection.cluster(), connection.watch(call)),
                            stored.inputs().value(),
                            state,
                            call)
                    .destroy();
        }
    }

    private static String describeLoss(LiveVm predecessor) {
        VmConfig config = predecessor.config();
        List<String> volumes = config.attachedAndUnusedDrives().stream()
                .filter(drive -> drive.isOwnedBy(predecessor.id())
                        && SeedDrive.recognise(drive).isEmpty())
                .map(Drive::file)
                .toList();
        return "The replacement destroys VM " + predecessor.id()
                + (volumes.isEmpty() ? "." : " with the data on " + String.join(", ", volumes) + ".")
                + (config.isOn("protection")
                        ? " That will fail, since it is protected: first set protection to false in a run of its own."
                        : "");
    }

    private LiveVm ours(VmState state, Watch watch, Call call) {
        VmReader reader = new VmReader(connection.cluster(), watch);
        LiveVm vm = new OwnVm(reader, state, Marker.of(call.urn())).find().orElse(null);
        if (vm == null) {
            throw new UserError((connection.cluster().isIdFree(watch, state.vmId())
                                    ? "VM %d no longer exists."
                                    : "VM %d is not the machine that this resource made: its UUID differs, so it is left alone.")
                            .formatted(state.vmId())
                    + " Run `pulumi up --refresh` to create the resource anew.");
        }
        return reader.withPower(vm);
    }
}
