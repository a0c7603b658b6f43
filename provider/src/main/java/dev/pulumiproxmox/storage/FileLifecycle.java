package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.PartialFailure;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.Parallel;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The steps that an Image and a CloudInitDisk share, for one call of the engine. */
final class FileLifecycle {
    private final Connection connection;
    private final Call call;
    private final CallContext context;

    FileLifecycle(Connection connection, Call call) {
        this.connection = connection;
        this.call = call;
        this.context = connection.context(call);
    }

    CallContext context() {
        return context;
    }

    Gate gate() {
        return Gate.of(connection, call, context);
    }

    EarlierFiles earlierFiles() {
        return new EarlierFiles(connection, gate());
    }

    /** The file's location in a preview; empty if the cluster may not be asked, or the inputs are not known yet. */
    Optional<FileLocation> previewLocation(
            Props<?> inputs, @Nullable String content, FilePlacement wanted, @Nullable FileState old) {
        if (connection.preflight(call).isEmpty()
                || content == null
                || inputs.isUnknown(FileLocator.STORAGE)
                || inputs.isUnknown(FileLocator.NODES)) {
            return Optional.empty();
        }
        return Optional.of(location(content, wanted, old));
    }

    /** The file's location. It reports every obstacle at once, before anything is fetched or written. */
    FileLocation location(String content, FilePlacement wanted, @Nullable FileState old) {
        Preflight checks = checks();
        Optional<FileLocation> location =
                new FileLocator(checks, content).find(old == null ? wanted.storage() : old.storage(), wanted.nodes());
        if (location.isPresent() && connection.preflight(call).isPresent()) {
            String storage = location.get().storage();
            FileLocator.needToWrite(checks, storage);
            boolean removes = old != null
                    && !old.shared()
                    && wanted.nodes() != null
                    && !wanted.nodes().containsAll(old.nodes());
            if (removes) {
                checks.need("/storage/" + storage, "Datastore.Allocate");
            } else if (!checks.permissions().has("/storage/" + storage, "Datastore.Allocate")) {
                call.warn("The " + checks.permissions().holder() + " lacks Datastore.Allocate on /storage/" + storage
                        + ", so it will not be able to delete this file.");
            }
        }
        checks.report(call);
        return location.orElseThrow();
    }

    /** Fills in what a preview knows of the file, and announces the file to the run's other resources. */
    <O extends Record> Props<O> preview(
            Props<O> outputs, Optional<FileLocation> location, @Nullable VolumeId file, FilePlacement wanted) {
        List<String> nodes = location.map(FileLocation::nodes).orElseGet(wanted::sortedNodes);
        if (file != null) {
            connection
                    .memory()
                    .planFile(file, location.filter(FileLocation::shared).isPresent() ? List.of() : nodes);
        }
        String storage = file != null
                ? file.storage()
                : location.map(FileLocation::storage).orElse(wanted.storage());
        Props<O> known = outputs.with(FileLocator.NODES, nodes.isEmpty() ? Value.UNKNOWN : Value.Items.ofTexts(nodes));
        known = FileOutputs.with(known, "storage", storage);
        known = FileOutputs.with(known, "fileName", file == null ? null : file.fileName());
        return FileOutputs.with(known, "fileId", file == null ? null : file.toString());
    }

    FileCopies copies(FileLocation location, VolumeId file, @Nullable FileState old) {
        return new FileCopies(gate(), location, file, old);
    }

    /** Stores the file. A failure after any copy was begun keeps the resource in state, and the next run finishes it. */
    FileState place(
            FileCopies copies,
            FilePlacement wanted,
            FileCopies.Writer writer,
            Function<FileState, Props<?>> partialOutputs) {

        try {
            copies.place(writer, wanted.nodes() != null);
        } catch (RuntimeException failure) {
            if (copies.state().nodes().isEmpty()) throw failure;
            Props<?> outputs = partialOutputs.apply(copies.state());
            throw new PartialFailure(FileOutputs.id(outputs, call), outputs, failure);
        }

        return copies.state();
    }

    /** @param everywhere whether each node that has the storage should have the file */
    Optional<FileState> refresh(FileState stored, @Nullable List<String> declaredNodes, boolean everywhere) {
        return new FileFinder(checks(), stored.file())
                .compare(stored, declaredNodes, everywhere)
                .map(live -> live.withOutdated(stored.isOutdated()));
    }

    void delete(FileState state, @Nullable List<String> earlier) {
        deleteCopies(state);
        earlierFiles().clear(state, earlier);
    }

    /**
     * Leaves alone any copy that the program keeps, because a pending delete may name the same file as the live
     * resource.
     */
    private void deleteCopies(FileState state) {
        Gate gate = gate();
        Preflight checks = checks();
        Map<String, Listed.Node> members = checks.cluster().nodes().get(context);
        // The copy on a node that has left the cluster is gone with the node.
        List<String> holders = state.shared()
                ? List.of(new FileFinder(checks, state.file()).nodeThatReaches(state))
                : state.nodes().stream().filter(members::containsKey).toList();
        try {
            Parallel.forEach(holders, node -> {
                if (!gate.isKept(new FileCopy(node, state.file(), state.shared()).object()))
                    FileCopies.remove(gate, node, state);
            });
        } catch (PveException.Refused refused) {
            if (refused.forbidden()) {
                checks.need("/storage/" + state.storage(), "Datastore.Allocate");
                checks.report(call);
            }
            throw refused;
        }
    }

    Preflight checks() {
        return new Preflight(connection.cluster(), context, connection.memory());
    }
}
