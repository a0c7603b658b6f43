package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.config.Connection;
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
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.Appliance;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A disk image, an ISO or a container's OS template on a storage. */
public final class Image implements Resource<ImageInputs, ImageOutputs> {
    private static final String APPLIANCE_FILE = "applianceFile";

    private final Connection connection;

    public Image(Connection connection) {
        this.connection = connection;
    }

    @Override
    public String name() {
        return "Image";
    }

    @Override
    public Class<ImageInputs> inputType() {
        return ImageInputs.class;
    }

    @Override
    public Class<ImageOutputs> outputType() {
        return ImageOutputs.class;
    }

    @Override
    public void check(Props<ImageInputs> inputs, Problems problems, Call call) {
        ImageRules.check(inputs, problems);
    }

    @Override
    public Changes diff(Edit<ImageInputs, ImageOutputs> edit, Call call) {
        ImageOutputs old = edit.old().outputs().value();
        Changes changes = ImageRules.diff(edit.old().inputs().value(), old, edit.inputs());
        if (!changes.replaces().isEmpty()) {
            EarlierFiles.noteReplacement(connection, call, old.file(), old.earlierFiles());
        } else if (call.isDeclared()) {
            claim(call, old.file().objects(), old.file().objects());
        }
        return changes;
    }

    private void claim(Call call, Set<String> copies, Set<String> existing) {
        connection.memory().shared(DeclaredNames.class, DeclaredNames::new).claim(call, copies, existing);
    }

    @Override
    public Props<ImageOutputs> previewCreate(Props<ImageInputs> inputs, Call call) {
        requireSource(inputs);
        ImageInputs image = inputs.value();
        var steps = new FileLifecycle(connection, call);
        boolean known = image.fileName() != null
                ? !inputs.isUnknown(ImageRules.CONTENT_TYPE)
                : !inputs.with(FileLocator.STORAGE, null)
                        .with(FileLocator.NODES, null)
                        .tree()
                        .hasUnknown();
        String content = known ? image.content() : image.contentType();
        Optional<FileLocation> location = steps.previewLocation(inputs, content, image.placement(), null);
        String storage =
                location.map(FileLocation::storage).orElse(image.placement().storage());
        Appliance listed = location.map(found -> lookUp(image, found, steps)).orElse(null);
        ImageInputs fetched = image.from(listed);
        VolumeId file = fetched.extension()
                .filter(extension -> known)
                .flatMap(extension -> storage == null ? Optional.empty() : fileFor(fetched, storage, extension, call))
                .orElse(null);
        if (file != null && image.fileName() != null && location.isPresent()) {
            claim(call, location.get().objects(file), Set.of());
            // Only a warning, since this run may delete the file first.
            new FileFinder(steps.checks(), file)
                    .copies(location.get().holders()).keySet().stream()
                            .findFirst()
                            .ifPresent(node -> call.warn("fileName: " + FileCopies.takenCause(file, node) + ". "
                                    + FileCopies.takenFix(file) + "."));
        }
        Props<ImageOutputs> outputs = steps.preview(inputs.previewAs(outputType()), location, file, image.placement());
        return secretWith(inputs, withAppliance(FileOutputs.with(outputs, "contentType", content), inputs, listed));
    }

    @Override
    public Props<ImageOutputs> previewUpdate(Edit<ImageInputs, ImageOutputs> edit, Call call) {
        ImageOutputs old = edit.old().outputs().value();
        FilePlacement placement = placementFor(edit);
        var steps = new FileLifecycle(connection, call);
        Optional<FileLocation> location =
                steps.previewLocation(edit.inputs(), old.contentType(), placement, old.file());
        if (!old.file().shared() && !old.file().nodes().containsAll(placement.sortedNodes())) {
            requireSource(edit.inputs());
        }
        Props<ImageOutputs> outputs =
                steps.preview(edit.old().outputs(), location, old.file().file(), placement);
        if (location.isPresent() && edit.inputs().has(ImageRules.FILE_NAME))
            claim(call, location.get().objects(old.file().file()), old.file().objects());
        boolean rewrites = rewrites(edit);
        Appliance listed =
                location.map(found -> applianceFor(edit, found, steps)).orElse(null);
        if (rewrites) {
            checkRewrite(edit, location.orElse(null), steps, call);
            outputs = withAppliance(outputs, edit.inputs(), listed);
        }
        return secretWith(
                edit.inputs(),
                rewrites || old.sizeMb() == 0 ? outputs.with(PropertyPath.of("sizeMb"), Value.UNKNOWN) : outputs);
    }

    @Override
    public Created<ImageOutputs> create(Props<ImageInputs> inputs, Call call) {
        requireSource(inputs);
        ImageInputs declared = inputs.value();
        var steps = new FileLifecycle(connection, call);
        FileLocation location = steps.location(declared.content(), declared.placement(), null);
        Appliance listed = lookUp(declared, location, steps);
        ImageInputs image = declared.from(listed);
        Props<ImageOutputs> outputs;
        try (var writer = new ImageWriter(inputs, listed, image.content(), location, connection, steps.gate())) {
            var job = new Job(inputs, listed, image.placement(), steps, location, writer, call);
            try {
                // Most images whose name shows no format are qcow2, and Proxmox refuses one that is not.
                String guess = image.content().equals("vztmpl") ? "tar" : "qcow2";
                outputs = job.create(
                        fileFor(image, location.storage(), image.extension().orElse(guess), call)
                                .orElseThrow());
            } catch (ImageWriter.WrongFormat actual) {
                if (image.extension().isPresent()) throw actual;
                outputs = job.create(
                        fileFor(image, location.storage(), actual.format, call).orElseThrow());
            }
        }
        return new Created<>(FileOutputs.id(outputs, call), outputs);
    }

    @Override
    public Props<ImageOutputs> update(Edit<ImageInputs, ImageOutputs> edit, Call call) {
        ImageOutputs old = edit.old().outputs().value();
        FilePlacement placement = placementFor(edit);
        var steps = new FileLifecycle(connection, call);
        FileLocation location = steps.location(old.contentType(), placement, old.file());
        VolumeId file = old.file().file();
        if (edit.inputs().has(ImageRules.FILE_NAME))
            claim(call, location.objects(file), old.file().objects());
        FileCopies copies = steps.copies(location, file, old.file());
        Appliance listed = applianceFor(edit, location, steps);
        try (var writer = new ImageWriter(edit.inputs(), listed, file.content(), location, connection, steps.gate())) {
            if (rewrites(edit)) {
                checkRewrite(edit, location, steps, call);
                String name = edit.inputs()
                        .value()
                        .generatedName(
                                call.name(),
                                FileNames.owner(call).orElseThrow(),
                                SourceName.of(file.fileName()).storedExtension());
                copies.replaceContent(writer.verify(
                        location.nodes().get(0), file, VolumeId.file(file.storage(), file.content(), name)));
            }
            return new Job(
                            edit.inputs(),
                            rewrites(edit) ? listed : old.listed(),
                            placement,
                            steps,
                            location,
                            writer,
                            call)
                    .store(copies, old.sizeMb(), old.earlierFiles());
        }
    }

    /** Null if the source is no appliance. */
    private @Nullable Appliance lookUp(ImageInputs image, FileLocation location, FileLifecycle steps) {
        if (image.appliance() == null) return null;
        Appliance listed = ApplianceFinder.find(image.appliance(), location.nodes(), node -> connection
                .cluster()
                .appliances(node)
                .get(steps.context())
                .values());
        var problems = new Problems();
        ImageRules.checkFileName(image.from(listed), problems);
        problems.throwIfErrors();
        return listed;
    }

    /** The list is read only if the update must fetch a version that state does not record. */
    private @Nullable Appliance applianceFor(
            Edit<ImageInputs, ImageOutputs> edit, FileLocation location, FileLifecycle steps) {
        ImageOutputs old = edit.old().outputs().value();
        boolean fetches = rewrites(edit)
                || old.file().incomplete()
                || (!location.shared() && !old.file().nodes().containsAll(location.nodes()));
        return ImageRules.keptAppliance(old, edit.inputs().value())
                .orElseGet(() -> fetches ? lookUp(edit.inputs().value(), location, steps) : null);
    }

    private static Props<ImageOutputs> withAppliance(
            Props<ImageOutputs> outputs, Props<ImageInputs> inputs, @Nullable Appliance listed) {
        return inputs.has(ImageRules.APPLIANCE)
                ? FileOutputs.with(outputs, APPLIANCE_FILE, listed == null ? null : listed.file())
                : outputs.with(PropertyPath.of(APPLIANCE_FILE), null);
    }

    private static Props<ImageOutputs> secretWith(Props<ImageInputs> inputs, Props<ImageOutputs> outputs) {
        return inputs.isSecret(ImageRules.APPLIANCE)
                ? FileOutputs.secretWith(inputs, outputs, APPLIANCE_FILE, "__listed")
                : FileOutputs.secretWith(inputs, outputs);
    }

    private static boolean rewrites(Edit<ImageInputs, ImageOutputs> edit) {
        return !ImageRules.newContent(
                        edit.old().inputs().value(), edit.old().outputs().value(), edit.inputs())
                .isEmpty();
    }

    /** @param location null if the cluster may not be asked */
    private static void checkRewrite(
            Edit<ImageInputs, ImageOutputs> edit, @Nullable FileLocation location, FileLifecycle steps, Call call) {
        FileState old = edit.old().outputs().value().file();
        var problems = new Problems();
        if (location != null && !old.shared() && !edit.inputs().has(FileLocator.NODES)) {
            old.nodes().stream()
                    .filter(node -> !location.nodes().contains(node))
                    .forEach(
                            node -> problems.error(
                                    ImageRules.FILE_NAME,
                                    "node " + node + " cannot be reached, and would keep the old image under this name",
                                    "Bring it back, run `pulumi refresh` if it has left the cluster, or give the new image another fileName"));
        }
        if (location != null) {
            location.holders().forEach(node -> steps.gate()
                    .checkOverwrite(
                            node,
                            old.file(),
                            ImageRules.FILE_NAME,
                            "Give the new image another fileName, or none",
                            problems));
        }
        if (!old.file().content().equals("iso")) {
            problems.warning(
                    ImageRules.FILE_NAME,
                    "the new image has the same fileId, so templates and guests that were made from the old one keep it, even under replaceOnChanges",
                    "To rebuild one, run `pulumi up --replace` with its URN. To have replaceOnChanges see a new image, change fileName with it, or remove fileName");
        }
        call.report(problems);
    }

    @Override
    public Optional<Stored<ImageInputs, ImageOutputs>> refresh(Stored<ImageInputs, ImageOutputs> stored, Call call) {
        ImageOutputs old = stored.outputs().value();
        FilePlacement declared = stored.inputs().value().placement();
        return new FileLifecycle(connection, call)
                .refresh(old.file(), declared.nodes(), ImageRules.hasSource(stored.inputs()))
                .map(live -> FileOutputs.refreshed(
                        stored, ImageOutputs.of(live, old.sizeMb(), old.listed(), old.earlierFiles()), declared, live));
    }

    @Override
    public Optional<Stored<ImageInputs, ImageOutputs>> adopt(String id, Call call) {
        var steps = new FileLifecycle(connection, call);
        return ImageImport.find(id, steps.checks(), call).map(found -> {
            FileState state = found.state();
            int sizeMb = sizeMb(steps.context(), state.nodes().get(0), state);
            return new Stored<>(id, Props.of(found.inputs()), Props.of(ImageOutputs.of(state, sizeMb, null, null)));
        });
    }

    @Override
    public void delete(Stored<ImageInputs, ImageOutputs> stored, Call call) {
        ImageOutputs old = stored.outputs().value();
        new FileLifecycle(connection, call).delete(old.file(), old.earlierFiles());
    }

    @Override
    public Set<String> objects(ImageOutputs outputs) {
        return outputs.file().objects();
    }

    /**
     * An image without a source cannot be copied to more nodes, so it stays on its nodes unless the program lists
     * others.
     */
    private static FilePlacement placementFor(Edit<ImageInputs, ImageOutputs> edit) {
        FileState live = edit.old().outputs().value().file();
        return ImageRules.hasSource(edit.inputs()) || edit.inputs().has(FileLocator.NODES)
                ? edit.inputs().value().placement()
                : new FilePlacement(live.storage(), live.nodes());
    }

    private static void requireSource(Props<ImageInputs> inputs) {
        var problems = new Problems();
        if (!ImageRules.hasSource(inputs)) ImageRules.reportNoSource(problems);
        problems.throwIfErrors();
    }

    /** Empty in a stack's first preview, unless the program names the file. */
    private static Optional<VolumeId> fileFor(ImageInputs image, String storage, String extension, Call call) {
        return Optional.ofNullable(image.fileName())
                .or(() -> FileNames.owner(call).map(owner -> image.generatedName(call.name(), owner, extension)))
                .map(name -> VolumeId.file(storage, image.content(), name));
    }

    private int sizeMb(CallContext context, String node, FileState state) {
        Long bytes = state.sizeOn(node);
        DiskSize size = !state.file().content().equals("import") && bytes != null
                ? new DiskSize(bytes)
                : connection.cluster().files().virtualSize(context, node, state.file());
        return (int) size.mebibytes();
    }

    /** One create or update. */
    private final class Job {
        private final Props<ImageInputs> inputs;
        private final @Nullable Appliance listed;
        private final FilePlacement placement;
        private final FileLifecycle steps;
        private final FileLocation location;
        private final ImageWriter writer;
        private final Call call;

        Job(
                Props<ImageInputs> inputs,
                @Nullable Appliance listed,
                FilePlacement placement,
                FileLifecycle steps,
                FileLocation location,
                ImageWriter writer,
                Call call) {
            this.inputs = inputs;
            this.listed = listed;
            this.placement = placement;
            this.steps = steps;
            this.location = location;
            this.writer = writer;
            this.call = call;
        }

        Props<ImageOutputs> create(VolumeId file) {
            if (inputs.has(ImageRules.FILE_NAME)) claim(call, location.objects(file), Set.of());
            return store(
                    steps.copies(location, file, null), 0, steps.earlierFiles().before(file));
        }

        Props<ImageOutputs> store(FileCopies copies, int oldSize, @Nullable List<String> earlier) {
            FileState state = steps.place(copies, placement, writer, part -> outputs(part, oldSize, earlier));
            try {
                return outputs(state, sizeMb(steps.context(), location.nodes().get(0), state), earlier);
            } catch (PveException failure) {
                Props<ImageOutputs> partial = outputs(
                        FileState.of(state.file(), state.shared(), state.sizesByNode(), true), oldSize, earlier);
                throw new PartialFailure(FileOutputs.id(partial, call), partial, failure);
            }
        }

        private Props<ImageOutputs> outputs(FileState state, int sizeMb, @Nullable List<String> earlier) {
            return secretWith(inputs, Props.of(ImageOutputs.of(state, sizeMb, listed, earlier)));
        }
    }
}
