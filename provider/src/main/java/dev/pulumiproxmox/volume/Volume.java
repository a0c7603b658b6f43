package dev.pulumiproxmox.volume;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.Created;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.PartialFailure;
import dev.pulumiproxmox.protocol.Resource;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Retry;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The life cycle of a disk that no VM owns. Its id is the volume's. */
public record Volume(Connection connection) implements Resource<VolumeArgs, VolumeState> {
    private static final Pattern IMPORT_ID = Pattern.compile("(?:([^/:]+)/)?([^/:]+:.*[^/])/?");

    static String objectName(VolumeState volume) {
        return Gate.objectName(volume.id(), volume.shared() ? null : volume.node());
    }

    @Override
    public String name() {
        return "Volume";
    }

    @Override
    public Class<VolumeArgs> inputType() {
        return VolumeArgs.class;
    }

    @Override
    public Class<VolumeState> outputType() {
        return VolumeState.class;
    }

    @Override
    public void check(Props<VolumeArgs> inputs, Problems problems, Call call) {
        VolumeArgs args = inputs.value();
        if (args.size() != null && args.diskSize().filter(DiskSize::isAllowed).isEmpty()) {
            problems.error(
                    PropertyPath.of("size"),
                    "it is not a size between 1M and 1024T",
                    "Give one such as 20G or 512M; a bare number is GiB");
        }
        connection.memory().reserveForVolumes(args.owner());
    }

    @Override
    public Changes diff(Edit<VolumeArgs, VolumeState> edit, Call call) {
        VolumeState stored = edit.old().outputs().value();
        call.keepersOf(objectName(stored)).stream()
                .filter(urn -> !urn.equals(call.urn()))
                .forEach(urn -> call.warn(
                        "The Volumes %s and %s are one disk. Run `pulumi state delete` on one; for a disk of its own, give it a name that the stack has never had."
                                .formatted(call.name(), urn.substring(urn.lastIndexOf("::") + 2))));
        return new Changes(VolumeDiff.between(edit, stored).changes(), Set.of(), false);
    }

    @Override
    public Props<VolumeState> previewCreate(Props<VolumeArgs> inputs, Call call) {
        Props<VolumeState> outputs = inputs.previewAs(VolumeState.class).withUnknown("size");
        boolean known = !inputs.with(PropertyPath.of("size"), null).tree().hasUnknown();
        if (connection.preflight(call).isEmpty() || !known) return marked(outputs, inputs);
        VolumeCreator creator = creator(inputs.value(), call);
        List<Listed.Storage> candidates = creator.candidates();
        // A third-party plugin may choose another name.
        if (call.identity().isEmpty() || !candidates.get(0).traits().isKnown()) return marked(outputs, inputs);
        VolumeCreator.Choice choice = creator.choose(candidates, call.identity().orElseThrow());
        VolumeState leftover = choice.leftover();
        connection
                .memory()
                .planFile(
                        choice.id(),
                        choice.storage().shared()
                                ? List.of()
                                : List.of(
                                        leftover != null
                                                ? leftover.node()
                                                : choice.storage().node()));
        return marked(
                outputs.with(
                        PropertyPath.of("volumeId"), new Value.Text(choice.id().toString())),
                inputs);
    }

    @Override
    public Created<VolumeState> create(Props<VolumeArgs> inputs, Call call) {
        VolumeCreator creator = creator(inputs.value(), call);
        VolumeState made = creator.create();
        DiskSize size = inputs.value().diskSize().orElseThrow();
        return new Created<>(
                idOf(made, inputs, call),
                finish(made, size.compareTo(made.diskSize()) > 0 ? size : null, inputs, creator.api(), call));
    }

    @Override
    public Optional<Stored<VolumeArgs, VolumeState>> refresh(Stored<VolumeArgs, VolumeState> stored, Call call) {
        VolumeApi api = api(call);
        VolumeState before = stored.outputs().value();
        return connection.refresh(call, stored, () -> api.find(before).map(found -> {
            VolumeState live = found.with(
                    before.node(), growth(api, found, call).temporaryVm(false).isPresent());
            Props<VolumeArgs> inputs = stored.inputs();
            boolean smaller = inputs.value()
                    .diskSize()
                    .filter(size -> size.compareTo(live.diskSize()) > 0)
                    .isPresent();
            return new Stored<>(
                    stored.id(),
                    smaller ? inputs.with(PropertyPath.of("size"), new Value.Text(live.size())) : inputs,
                    marked(Props.of(live), inputs));
        }));
    }

    @Override
    public Optional<Stored<VolumeArgs, VolumeState>> adopt(String id, Call call) {
        Matcher parts = IMPORT_ID.matcher(id.strip());
        VolumeId wanted = (parts.matches() ? VolumeId.parse(parts.group(2)) : Optional.<VolumeId>empty())
                .filter(volume -> volume.content().equals("images"))
                .orElseThrow(
                        () -> new UserError(
                                "\"" + id
                                        + "\" is not the id of a disk. Give one such as local-lvm:vm-999-data or pve1/local-lvm:vm-999-data."));
        VolumeApi api = api(call);
        List<Listed.Storage> candidates = api.everywhere(wanted.storage()).stream()
                .filter(storage -> parts.group(1) == null || parts.group(1).equals(storage.node()))
                .toList();
        if (candidates.stream().anyMatch(storage -> !storage.traits().allocates())) {
            throw new UserError("Proxmox cannot allocate or free " + wanted
                    + ", so it needs no Volume. Attach it to the VM by its id, as disks.SLOT.volume.");
        }
        List<VolumeState> found = candidates.stream()
                .filter(storage -> !storage.shared() || storage.equals(candidates.get(0)))
                .flatMap(storage -> api.list(storage, null).stream())
                .filter(volume -> volume.id().equals(wanted))
                .toList();
        if (found.size() > 1) {
            throw new UserError("Several nodes have %s. Import it as %s/%s, or with another node's name."
                    .formatted(wanted, found.get(0).node(), wanted));
        }
        return found.stream().findFirst().map(volume -> imported(volume, api, call));
    }

    private Stored<VolumeArgs, VolumeState> imported(VolumeState volume, VolumeApi api, Call call) {
        if (!connection.cluster().isIdFree(api.checks().context(), volume.ownerId())) {
            call.warn(
                    "%s is named for guest %d. Proxmox frees it if that guest is destroyed by hand while it holds the volume."
                            .formatted(volume.volumeId(), volume.ownerId()));
        }
        VolumeArgs args = new VolumeArgs(
                volume.storage(),
                volume.size(),
                volume.shared() ? null : volume.node(),
                volume.format().equals("raw") ? null : volume.format(),
                volume.ownerId() == VolumeId.NO_GUEST ? null : volume.ownerId());
        return new Stored<>(volume.volumeId(), Props.of(args), Props.of(volume));
    }

    @Override
    public Props<VolumeState> previewUpdate(Edit<VolumeArgs, VolumeState> edit, Call call) {
        VolumeState stored = edit.old().outputs().value();
        Optional<VolumeApi> api = connection.preflight(call).map(checks -> new VolumeApi(checks, call));
        VolumeState live = api.map(asked -> existing(asked, stored)).orElse(stored);
        VolumeDiff diff = VolumeDiff.between(edit, live);
        call.report(diff.problems());
        if (api.isPresent() && diff.growTo() != null) {
            growth(api.get(), live, call).need();
            api.get().checks().report(call);
        }
        Props<VolumeState> outputs = Props.of(stored.with(
                        Objects.requireNonNullElse(edit.inputs().value().node(), stored.node()), false))
                .withUnknown("size");
        return marked(
                stored.shared() && edit.inputs().isUnknown(PropertyPath.of("node"))
                        ? outputs.withUnknown("node")
                        : outputs,
                edit.inputs());
    }

    @Override
    public Props<VolumeState> update(Edit<VolumeArgs, VolumeState> edit, Call call) {
        VolumeApi api = api(call);
        VolumeState stored = edit.old().outputs().value();
        VolumeState live = existing(api, stored);
        VolumeDiff diff = VolumeDiff.between(edit, live);
        call.report(diff.problems());
        String node = Objects.requireNonNullElse(edit.inputs().value().node(), stored.node());
        return finish(live, diff.growTo(), edit.inputs(), api, call)
                .with(PropertyPath.of("node"), new Value.Text(node));
    }

    @Override
    public void checkReplacement(Stored<VolumeArgs, VolumeState> stored, Props<VolumeArgs> successor, Call call) {
        throw new UserError(stored.outputs().value().volumeId()
                + " is not replaced, since its data would be lost. For a blank one, give the resource a new name.");
    }

    @Override
    public void delete(Stored<VolumeArgs, VolumeState> stored, Call call) {
        VolumeApi api = api(call);
        VolumeState state = stored.outputs().value();
        Gate gate = Gate.of(connection, call, api.checks().context());
        if (gate.isKept(objectName(state))) {
            call.warn(
                    state.volumeId()
                            + " stays with its data, since the program still has it. For a blank one, give the resource a new name.");
            return;
        }
        if (call.isDeclared()) {
            call.warn(
                    "%s was replaced, but only a Volume that leaves the program is deleted, so %s stays with its data. Import it, or remove it with `pvesm free`."
                            .formatted(call.name(), state.volumeId()));
            return;
        }
        Retry retry = Retry.upTo(3, Backoff.POLLING, gate.context());
        for (Optional<VolumeState> live = api.find(state); live.isPresent(); ) {
            try {
                api.checks().need("/storage/" + state.storage(), "Datastore.Allocate");
                api.checks().report(call);
                growth(api, live.get(), call).removeTemporaryVm();
                api.free(live.get(), gate);
                return;
            } catch (PveException.OutcomeUnknown | PveException.TaskFailed failure) {
                // This request, or one of a run that was killed, may have freed it.
                connection
                        .cluster()
                        .api()
                        .awaitOwnTasks(gate.context(), live.get().node(), "imgdel");
                live = api.find(state);
                if (live.isPresent()) {
                    if (retry.isLast() || failure instanceof PveException.TaskFailed) throw failure;
                    retry.pause("Proxmox to delete " + state.volumeId());
                }
            }
        }
    }

    @Override
    public Set<String> objects(VolumeState volume) {
        return Set.of(objectName(volume));
    }

    /** Grows a volume that exists, and reads the size that the storage gave it. */
    private Props<VolumeState> finish(
            VolumeState volume, @Nullable DiskSize growTo, Props<VolumeArgs> inputs, VolumeApi api, Call call) {
        try {
            return marked(Props.of(growth(api, volume, call).finish(growTo, () -> existing(api, volume))), inputs);
        } catch (RuntimeException failure) {
            throw new PartialFailure(
                    idOf(volume, inputs, call), marked(Props.of(volume.with(volume.node(), true)), inputs), failure);
        }
    }

    private static VolumeState existing(VolumeApi api, VolumeState stored) {
        return api.find(stored)
                .orElseThrow(() -> new UserError(
                        stored.volumeId() + " no longer exists. Run `pulumi up --refresh` to make a blank one."));
    }

    /** Pulumi stores an id in plain text. */
    private static String idOf(VolumeState volume, Props<VolumeArgs> inputs, Call call) {
        return namesSecret(inputs) ? call.name() : volume.volumeId();
    }

    private static Props<VolumeState> marked(Props<VolumeState> outputs, Props<VolumeArgs> inputs) {
        return outputs.withSecrets(namesSecret(inputs) ? List.of(PropertyPath.of("volumeId")) : List.of());
    }

    private static boolean namesSecret(Props<VolumeArgs> inputs) {
        return Stream.of("storage", "ownerId", "format").map(PropertyPath::of).anyMatch(inputs::isSecret);
    }

    private VolumeApi api(Call call) {
        return new VolumeApi(new Preflight(connection.cluster(), connection.context(call), connection.memory()), call);
    }

    private VolumeCreator creator(VolumeArgs args, Call call) {
        VolumeApi api = api(call);
        return new VolumeCreator(api, Gate.of(connection, call, api.checks().context()), args);
    }

    private VolumeGrowth growth(VolumeApi api, VolumeState volume, Call call) {
        return new VolumeGrowth(
                api.checks(), Gate.of(connection, call, api.checks().context()), volume);
    }
}
