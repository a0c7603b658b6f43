package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.PartialFailure;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.Parallel;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.pve.Watch;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The steps that an Image and a CloudInitDisk share, for one call of the engine. */
final class FileLifecycle {
    private final Connection connection;
    private final Call call;
    private final Watch watch;

    FileLifecycle(Connection connection, Call call) {
        this.connection = connection;
        this.call = call;
        this.watch = connection.watch(call);
    }

    Watch watch() {
        return watch;
    }

    Gate gate() {
        return Gate.of(connection, call, watch);
    }

    EarlierFiles earlierFiles() {
        return new EarlierFiles(connection, gate());
    }

    /** A preview's view of the site: empty if the cluster may not be asked, or the question is not known yet. */
    Optional<Site> previewSite(Props<?> inputs, @Nullable String content, Placement wanted, @Nullable FileState old) {
        if (connection.preflight(call).isEmpty()
                || content == null
                || inputs.isUnknown(Sites.STORAGE)
                || inputs.isUnknown(Sites.NODES)) {
            return Optional.empty();
        }
        return Optional.of(site(content, wanted, old));
    }

    /** Fails, before anything is fetched or written, with all that stands in the way. */
    Site site(String content, Placement wanted, @Nullable FileState old) {
        Preflight checks = checks();
        Optional<Site> site =
                new Sites(checks, content).find(old == null ? wanted.storage() : old.storage(), wanted.nodes());
        if (site.isPresent() && connection.preflight(call).isPresent()) {
            String storage = site.get().storage();
            Sites.needToWrite(checks, storage);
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
        return site.orElseThrow();
    }

    /** Fills in what a preview knows of the file, and tells the run's other resources of it. */
    <O extends Record> Props<O> preview(
            Props<O> outputs, Optional<Site> site, @Nullable VolumeId file, Placement wanted) {
        List<String> nodes = site.map(Site::nodes).orElseGet(wanted::sortedNodes);
        if (file != null) {
            connection.memory().planFile(file, site.filter(Site::shared).isPresent() ? List.of() : nodes);
        }
        String storage = file != null ? file.storage() : site.map(Site::storage).orElse(wanted.storage());
        Props<O> known = outputs.with(Sites.NODES, nodes.isEmpty() ? Value.UNKNOWN : Value.Items.ofTexts(nodes));
        known = Outputs.with(known, "storage", storage);
        known = Outputs.with(known, "fileName", file == null ? null : file.fileName());
        return Outputs.with(known, "fileId", file == null ? null : file.toString());
    }

    Copies copies(Site site, VolumeId file, @Nullable FileState old) {
        return new Copies(gate(), site, file, old);
    }

    /** Stores the file. A failure after any copy was begun keeps the resource in state, and the next run finishes it. */
    FileState place(
            Copies copies, Placement wanted, Copies.Writer writer, Function<FileState, Props<?>> partialOutputs) {

        try {
            copies.place(writer, wanted.nodes() != null);
        } catch (RuntimeException failure) {
            if (copies.state().nodes().isEmpty()) throw failure;
            Props<?> outputs = partialOutputs.apply(copies.state());
            throw new PartialFailure(Outputs.id(outputs, call), outputs, failure);
        }

        return copies.state();
    }

    /** @param everywhere whether each node that has the storage should have the file */
    Optional<FileState> refresh(FileState stored, @Nullable List<String> declaredNodes, boolean everywhere) {
        return new Survey(checks(), stored.file())
                .compare(stored, declaredNodes, everywhere)
                .map(live -> live.withOutdated(stored.isOutdated()));
    }

    void delete(FileState state, @Nullable List<String> earlier) {
        deleteCopies(state);
        earlierFiles().clear(state, earlier);
    }

    /** Spares what the program keeps: a pending delete may name the same file as the live resource. */
    private void deleteCopies(FileState state) {
        Gate gate = gate();
        Preflight checks = checks();
        Map<String, Listed.Node> members = checks.cluster().nodes().get(watch);
        // A node that has left the cluster took its own copy along.
        List<String> holders = state.shared()
                ? List.of(new Survey(checks, state.file()).doorTo(state))
                : state.nodes().stream().filter(members::containsKey).toList();
        try {
            Parallel.forEach(holders, node -> {
                if (!gate.isKept(new FileCopy(node, state.file(), state.shared()).object()))
                    Copies.remove(gate, node, state);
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
        return new Preflight(connection.cluster(), watch, connection.memory());
    }
}
