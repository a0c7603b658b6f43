package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.cloudinit.ContentCheck;
import dev.pulumiproxmox.cloudinit.GuestSettings;
import dev.pulumiproxmox.cloudinit.Seed;
import dev.pulumiproxmox.cloudinit.SeedReader;
import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.Created;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.Resource;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.Checksum;
import dev.pulumiproxmox.pve.Payload;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A seed ISO that is a resource of its own. */
public final class CloudInitDisk implements Resource<CloudInitDiskInputs, CloudInitDiskOutputs> {
    private static final String CONTENT = "iso";
    private static final PropertyPath FIRST_SETTINGS = PropertyPath.of("__firstSettings");

    private final Connection connection;
    private final DiskEdits edits = new DiskEdits();

    public CloudInitDisk(Connection connection) {
        this.connection = connection;
    }

    @Override
    public String name() {
        return "CloudInitDisk";
    }

    @Override
    public Class<CloudInitDiskInputs> inputType() {
        return CloudInitDiskInputs.class;
    }

    @Override
    public Class<CloudInitDiskOutputs> outputType() {
        return CloudInitDiskOutputs.class;
    }

    @Override
    public void check(Props<CloudInitDiskInputs> inputs, Problems problems, Call call) {
        ContentCheck.checkStandalone(inputs.value().content(), PropertyPath.ROOT, inputs::isUnknown, problems);
        inputs.value().placement().check(problems);
    }

    @Override
    public Changes diff(Edit<CloudInitDiskInputs, CloudInitDiskOutputs> edit, Call call) {
        Props<CloudInitDiskInputs> before = edit.old().inputs();
        Props<CloudInitDiskInputs> wanted = edit.inputs();
        CloudInitDiskOutputs live = edit.old().outputs().value();
        Set<PropertyPath> replaces = new HashSet<>();
        List<PropertyPath> edited = before.differences(wanted, PropertyPath.ROOT).stream()
                .filter(CloudInitDisk::shapesSeed)
                .toList();
        if (!edited.isEmpty() && changesSeed(before.value(), wanted, live, call)) replaces.addAll(edited);
        FilePlacement placement = wanted.value().placement();
        if (placement.movesStorage(wanted, live.file())) replaces.add(FileLocator.STORAGE);
        boolean nodes = placement.changesNodes(wanted, before.value().placement(), live.file());
        if (!replaces.isEmpty()) {
            EarlierFiles.noteReplacement(connection, call, live.file(), live.earlierFiles());
            edits.noteReplacement(call.urn(), before.value(), live);
        }
        return new Changes(nodes ? Set.of(FileLocator.NODES) : Set.of(), replaces, false);
    }

    private static boolean changesSeed(
            CloudInitDiskInputs before, Props<CloudInitDiskInputs> wanted, CloudInitDiskOutputs live, Call call) {
        if (!isSeedKnown(wanted)) return true;
        String urn = live.birthUrn();
        CloudInitDiskInputs now = wanted.value();
        if (now.fileName(urn, "", now.seed(urn)).equals(before.fileName(urn, "", before.seed(urn)))) return false;
        Seed seed = now.seed(call.urn());
        if (seed.instanceId().equals(live.instanceId())) {
            DiskEdits.warn(
                    call, before.seed(urn), seed, SeedReader.of(now.content().userData(), false));
        }
        return true;
    }

    @Override
    public Props<CloudInitDiskOutputs> previewCreate(Props<CloudInitDiskInputs> inputs, Call call) {
        return preview(inputs, null, call);
    }

    @Override
    public Props<CloudInitDiskOutputs> previewUpdate(Edit<CloudInitDiskInputs, CloudInitDiskOutputs> edit, Call call) {
        return preview(edit.inputs(), edit.old().outputs().value(), call);
    }

    private Props<CloudInitDiskOutputs> preview(
            Props<CloudInitDiskInputs> inputs, @Nullable CloudInitDiskOutputs old, Call call) {
        var steps = new FileLifecycle(connection, call);
        FilePlacement placement = inputs.value().placement();
        Optional<FileLocation> location =
                steps.previewLocation(inputs, CONTENT, placement, old == null ? null : old.file());
        String storage = location.map(FileLocation::storage).orElse(placement.storage());
        String urn = old == null ? call.urn() : old.birthUrn();
        Seed seed = isSeedKnown(inputs) ? DiskEdits.seed(inputs.value(), urn, firstSettings(inputs, old, call)) : null;
        VolumeId file = old == null ? null : old.file().file();
        if (file == null && seed != null && storage != null) {
            file = FileNames.owner(call)
                    .map(owner -> VolumeId.file(storage, CONTENT, inputs.value().fileName(urn, owner, seed)))
                    .orElse(null);
        }
        Props<CloudInitDiskOutputs> outputs = steps.preview(inputs.previewAs(outputType()), location, file, placement);
        outputs = FileOutputs.with(outputs, "instanceId", seed == null ? null : seed.instanceId());
        outputs = FileOutputs.with(
                outputs,
                "sha256",
                seed == null ? null : Checksum.sha256(seed.iso()).hex());
        return markSecrets(inputs, outputs);
    }

    @Override
    public Created<CloudInitDiskOutputs> create(Props<CloudInitDiskInputs> inputs, Call call) {
        Props<CloudInitDiskOutputs> outputs = store(inputs, null, call);
        return new Created<>(FileOutputs.id(outputs, call), outputs);
    }

    @Override
    public Props<CloudInitDiskOutputs> update(Edit<CloudInitDiskInputs, CloudInitDiskOutputs> edit, Call call) {
        return store(edit.inputs(), edit.old().outputs().value(), call);
    }

    private Props<CloudInitDiskOutputs> store(
            Props<CloudInitDiskInputs> inputs, @Nullable CloudInitDiskOutputs old, Call call) {
        var steps = new FileLifecycle(connection, call);
        FilePlacement placement = inputs.value().placement();
        String urn = old == null ? call.urn() : old.birthUrn();
        FileLocation location = steps.location(CONTENT, placement, old == null ? null : old.file());
        GuestSettings first = firstSettings(inputs, old, call);
        Seed seed = DiskEdits.seed(inputs.value(), urn, first);
        Payload iso = Payload.of(seed.iso());
        VolumeId file = old == null
                ? VolumeId.file(
                        location.storage(),
                        CONTENT,
                        inputs.value().fileName(urn, FileNames.owner(call).orElseThrow(), seed))
                : old.file().file();
        List<String> earlier = old == null ? steps.earlierFiles().before(file) : old.earlierFiles();
        Function<FileState, Props<CloudInitDiskOutputs>> outputs = state -> markSecrets(
                inputs,
                Props.of(
                        new CloudInitDiskOutputs(state, iso.checksum().hex(), seed.instanceId(), urn, earlier, first)));
        var writer = new FileCopies.Writer() {
            @Override
            public void write(String node, VolumeId target, @Nullable Long found) {
                connection.cluster().files().upload(steps.context(), node, target, iso);
            }

            @Override
            public void overwrite(String node, VolumeId target) {
                write(node, target, null);
            }

            @Override
            public boolean isLarge() {
                return false;
            }
        };
        FileState known = old == null ? null : reusable(old, iso);
        return outputs.apply(steps.place(steps.copies(location, file, known), placement, writer, outputs::apply));
    }

    /** Respelled content gives different bytes, but every copy must have the checksum that we report. */
    private static FileState reusable(CloudInitDiskOutputs old, Payload iso) {
        if (old.sha256().equals(iso.checksum().hex())) return old.file();
        Map<String, Long> outdated =
                old.file().nodes().stream().collect(Collectors.toMap(node -> node, node -> FileState.UNFINISHED));
        return FileState.of(old.file().file(), old.file().shared(), outdated, true);
    }

    @Override
    public Optional<Stored<CloudInitDiskInputs, CloudInitDiskOutputs>> refresh(
            Stored<CloudInitDiskInputs, CloudInitDiskOutputs> stored, Call call) {
        CloudInitDiskOutputs old = stored.outputs().value();
        FilePlacement declared = stored.inputs().value().placement();
        return new FileLifecycle(connection, call)
                .refresh(old.file(), declared.nodes(), true)
                .map(live -> FileOutputs.refreshed(
                        stored,
                        new CloudInitDiskOutputs(
                                live,
                                old.sha256(),
                                old.instanceId(),
                                old.birthUrn(),
                                old.earlierFiles(),
                                old.firstSettings()),
                        declared,
                        live));
    }

    @Override
    public Optional<Stored<CloudInitDiskInputs, CloudInitDiskOutputs>> adopt(String id, Call call) {
        throw new UserError("A CloudInitDisk cannot be imported, because Proxmox does not hand a file's content back. "
                + "Declare the content anew, or import the ISO as an Image.");
    }

    @Override
    public void delete(Stored<CloudInitDiskInputs, CloudInitDiskOutputs> stored, Call call) {
        CloudInitDiskOutputs old = stored.outputs().value();
        new FileLifecycle(connection, call).delete(old.file(), old.earlierFiles());
    }

    @Override
    public Set<String> objects(CloudInitDiskOutputs outputs) {
        return outputs.file().objects();
    }

    private @Nullable GuestSettings firstSettings(
            Props<CloudInitDiskInputs> inputs, @Nullable CloudInitDiskOutputs old, Call call) {
        return old == null ? edits.firstSettings(call.urn(), inputs.value()) : old.firstSettings();
    }

    private static boolean shapesSeed(PropertyPath path) {
        return !FileLocator.STORAGE.covers(path) && !FileLocator.NODES.covers(path);
    }

    private static boolean isSeedKnown(Props<CloudInitDiskInputs> inputs) {
        return !inputs.with(FileLocator.STORAGE, null)
                .with(FileLocator.NODES, null)
                .tree()
                .hasUnknown();
    }

    private static Props<CloudInitDiskOutputs> markSecrets(
            Props<CloudInitDiskInputs> inputs, Props<CloudInitDiskOutputs> outputs) {
        boolean idFromSecret = inputs.isSecret(PropertyPath.of("metaData"))
                || Boolean.TRUE.equals(inputs.value().content().rerunOnChange());
        // They may reveal something about a password that has since been removed from the program.
        Props<CloudInitDiskOutputs> marked =
                outputs.has(FIRST_SETTINGS) ? outputs.withSecrets(List.of(FIRST_SETTINGS)) : outputs;
        return idFromSecret
                ? FileOutputs.secretWith(inputs, marked, "sha256", "instanceId")
                : FileOutputs.secretWith(inputs, marked, "sha256");
    }
}
