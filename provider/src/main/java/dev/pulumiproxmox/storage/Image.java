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
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.pve.Watch;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A disk image or an ISO on a storage. */
public final class Image implements Resource<ImageInputs, ImageOutputs> {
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
        Changes changes = ImageRules.diff(edit.old().inputs().value(), old.file(), edit.inputs());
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
                : !inputs.with(Sites.STORAGE, null)
                        .with(Sites.NODES, null)
                        .tree()
                        .hasUnknown();
        String content = known ? image.content() : image.contentType();
        Optional<Site> site = steps.previewSite(inputs, content, image.placement(), null);
        String storage = site.map(Site::storage).orElse(image.placement().storage());
        VolumeId file = image.extension()
                .filter(extension -> known)
                .flatMap(extension -> storage == null ? Optional.empty() : fileFor(image, storage, extension, call))
                .orElse(null);
        if (file != null && image.fileName() != null && site.isPresent()) {
            claim(call, site.get().objects(file), Set.of());
            // Only a warning, since this run may delete the file first.
            new Survey(steps.checks(), file)
                    .copies(site.get().holders()).keySet().stream()
                            .findFirst()
                            .ifPresent(node -> call.warn(
                                    "fileName: " + Copies.takenCause(file, node) + ". " + Copies.takenFix(file) + "."));
        }
        Props<ImageOutputs> outputs = steps.preview(inputs.previewAs(outputType()), site, file, image.placement());
        return Outputs.secretWith(inputs, Outputs.with(outputs, "contentType", content));
    }

    @Override
    public Props<ImageOutputs> previewUpdate(Edit<ImageInputs, ImageOutputs> edit, Call call) {
        ImageOutputs old = edit.old().outputs().value();
        Placement placement = placementFor(edit);
        var steps = new FileLifecycle(connection, call);
        Optional<Site> site = steps.previewSite(edit.inputs(), old.contentType(), placement, old.file());
        if (!old.file().shared() && !old.file().nodes().containsAll(placement.sortedNodes())) {
            requireSource(edit.inputs());
        }
        Props<ImageOutputs> outputs =
                steps.preview(edit.old().outputs(), site, old.file().file(), placement);
        if (site.isPresent() && edit.inputs().has(ImageRules.FILE_NAME))
            claim(call, site.get().objects(old.file().file()), old.file().objects());
        boolean rewrites = rewrites(edit);
        if (rewrites) checkRewrite(edit, site.orElse(null), steps, call);
        return Outputs.secretWith(
                edit.inputs(),
                rewrites || old.sizeMb() == 0 ? outputs.with(PropertyPath.of("sizeMb"), Value.UNKNOWN) : outputs);
    }

    @Override
    public Created<ImageOutputs> create(Props<ImageInputs> inputs, Call call) {
        requireSource(inputs);
        ImageInputs image = inputs.value();
        var steps = new FileLifecycle(connection, call);
        Site site = steps.site(image.content(), image.placement(), null);
        Props<ImageOutputs> outputs;
        try (var writer = new ImageWriter(inputs, site, connection, steps.gate())) {
            var job = new Job(inputs, image.placement(), steps, site, writer, call);
            try {
                // Most images whose name does not tell are qcow2, and Proxmox refuses one that is not.
                outputs = job.create(
                        fileFor(image, site.storage(), image.extension().orElse("qcow2"), call)
                                .orElseThrow());
            } catch (ImageWriter.WrongFormat actual) {
                if (image.extension().isPresent()) throw actual;
                outputs = job.create(
                        fileFor(image, site.storage(), actual.format, call).orElseThrow());
            }
        }
        return new Created<>(Outputs.id(outputs, call), outputs);
    }

    @Override
    public Props<ImageOutputs> update(Edit<ImageInputs, ImageOutputs> edit, Call call) {
        ImageOutputs old = edit.old().outputs().value();
        Placement placement = placementFor(edit);
        var steps = new FileLifecycle(connection, call);
        Site site = steps.site(old.contentType(), placement, old.file());
        VolumeId file = old.file().file();
        if (edit.inputs().has(ImageRules.FILE_NAME))
            claim(call, site.objects(file), old.file().objects());
        Copies copies = steps.copies(site, file, old.file());
        try (var writer = new ImageWriter(edit.inputs(), site, connection, steps.gate())) {
            if (rewrites(edit)) {
                checkRewrite(edit, site, steps, call);
                String name = edit.inputs()
                        .value()
                        .generatedName(
                                call.name(),
                                FileNames.owner(call).orElseThrow(),
                                SourceName.of(file.fileName()).extension());
                copies.replaceContent(
                        writer.verify(site.nodes().get(0), file, VolumeId.file(file.storage(), file.content(), name)));
            }
            return new Job(edit.inputs(), placement, steps, site, writer, call)
                    .store(copies, old.sizeMb(), old.earlierFiles());
        }
    }

    private static boolean rewrites(Edit<ImageInputs, ImageOutputs> edit) {
        return !ImageRules.newContent(
                        edit.old().inputs().value(),
                        edit.old().outputs().value().file(),
                        edit.inputs())
                .isEmpty();
    }

    /** @param site null if the cluster may not be asked */
    private static void checkRewrite(
            Edit<ImageInputs, ImageOutputs> edit, @Nullable Site site, FileLifecycle steps, Call call) {
        FileState old = edit.old().outputs().value().file();
        var problems = new Problems();
        if (site != null && !old.shared() && !edit.inputs().has(Sites.NODES)) {
            old.nodes().stream()
                    .filter(node -> !site.nodes().contains(node))
                    .forEach(
                            node -> problems.error(
                                    ImageRules.FILE_NAME,
                                    "node " + node + " cannot be reached, and would keep the old image under this name",
                                    "Bring it back, run `pulumi refresh` if it has left the cluster, or give the new image another fileName"));
        }
        if (site != null) {
            site.holders().forEach(node -> steps.gate()
                    .checkOverwrite(
                            node,
                            old.file(),
                            ImageRules.FILE_NAME,
                            "Give the new image another fileName, or none",
                            problems));
        }
        if (old.file().content().equals("import")) {
            problems.warning(
                    ImageRules.FILE_NAME,
                    "the new image has the same fileId, so templates and VMs that were made from the old one keep it, even under replaceOnChanges",
                    "To rebuild one, run `pulumi up --replace` with its URN. To have replaceOnChanges see a new image, change fileName with it, or remove fileName");
        }
        call.report(problems);
    }

    @Override
    public Optional<Stored<ImageInputs, ImageOutputs>> refresh(Stored<ImageInputs, ImageOutputs> stored, Call call) {
        ImageOutputs old = stored.outputs().value();
        Placement declared = stored.inputs().value().placement();
        return new FileLifecycle(connection, call)
                .refresh(old.file(), declared.nodes(), ImageRules.hasSource(stored.inputs()))
                .map(live -> Outputs.refreshed(
                        stored, ImageOutputs.of(live, old.sizeMb(), old.earlierFiles()), declared, live));
    }

    @Override
    public Optional<Stored<ImageInputs, ImageOutputs>> adopt(String id, Call call) {
        var steps = new FileLifecycle(connection, call);
        return ImageImport.find(id, steps.checks(), call).map(found -> {
            FileState state = found.state();
            int sizeMb = sizeMb(steps.watch(), state.nodes().get(0), state);
            return new Stored<>(id, Props.of(found.inputs()), Props.of(ImageOutputs.of(state, sizeMb, null)));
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

    /** An image without a source cannot reach more nodes, so it stays where it is unless the program says. */
    private static Placement placementFor(Edit<ImageInputs, ImageOutputs> edit) {
        FileState live = edit.old().outputs().value().file();
        return ImageRules.hasSource(edit.inputs()) || edit.inputs().has(Sites.NODES)
                ? edit.inputs().value().placement()
                : new Placement(live.storage(), live.nodes());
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

    private int sizeMb(Watch watch, String node, FileState state) {
        Long bytes = state.sizeOn(node);
        DiskSize size = state.file().content().equals("iso") && bytes != null
                ? new DiskSize(bytes)
                : connection.cluster().files().virtualSize(watch, node, state.file());
        return (int) size.mebibytes();
    }

    /** One create or update. */
    private final class Job {
        private final Props<ImageInputs> inputs;
        private final Placement placement;
        private final FileLifecycle steps;
        private final Site site;
        private final ImageWriter writer;
        private final Call call;

        Job(
                Props<ImageInputs> inputs,
                Placement placement,
                FileLifecycle steps,
                Site site,
                ImageWriter writer,
                Call call) {
            this.inputs = inputs;
            this.placement = placement;
            this.steps = steps;
            this.site = site;
            this.writer = writer;
            this.call = call;
        }

        Props<ImageOutputs> create(VolumeId file) {
            if (inputs.has(ImageRules.FILE_NAME)) claim(call, site.objects(file), Set.of());
            return store(steps.copies(site, file, null), 0, steps.earlierFiles().before(file));
        }

        Props<ImageOutputs> store(Copies copies, int oldSize, @Nullable List<String> earlier) {
            FileState state = steps.place(copies, placement, writer, part -> outputs(part, oldSize, earlier));
            try {
                return outputs(state, sizeMb(steps.watch(), site.nodes().get(0), state), earlier);
            } catch (PveException failure) {
                Props<ImageOutputs> partial = outputs(
                        FileState.of(state.file(), state.shared(), state.sizesByNode(), true), oldSize, earlier);
                throw new PartialFailure(Outputs.id(partial, call), partial, failure);
            }
        }

        private Props<ImageOutputs> outputs(FileState state, int sizeMb, @Nullable List<String> earlier) {
            return Outputs.secretWith(inputs, Props.of(ImageOutputs.of(state, sizeMb, earlier)));
        }
    }
}
