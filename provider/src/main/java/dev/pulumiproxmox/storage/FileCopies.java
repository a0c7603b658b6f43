package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Parallel;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.StorageFiles;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Makes the copies of one file match its {@link FileLocation}, starting from whatever an earlier run left. */
final class FileCopies {
    /** Writes the file's bytes to a node. */
    interface Writer {
        /**
         * Returns once the node has the whole file.
         *
         * @param found the size of what an earlier run left under this name, which may be only a part
         */
        void write(String node, VolumeId file, @Nullable Long found);

        /** Replaces a copy that has other content. */
        void overwrite(String node, VolumeId file);

        /** Whether an upload of a killed run may still be in progress, and is worth waiting for. */
        boolean isLarge();
    }

    private final Gate gate;
    private final StorageFiles files;
    private final CallContext context;
    private final FileLocation location;
    private final VolumeId file;
    private final @Nullable FileState old;
    private final Map<String, Long> sizes = new ConcurrentHashMap<>();
    private boolean complete;
    private @Nullable Long newSize;

    FileCopies(Gate gate, FileLocation location, VolumeId file, @Nullable FileState old) {
        this.gate = gate;
        this.files = gate.cluster().files();
        this.context = gate.context();
        this.location = location;
        this.file = file;
        this.old = old;
        if (old != null) sizes.putAll(old.sizesByNode());
    }

    /** The copies that are known to be ours so far, even after a failure. */
    FileState state() {
        return FileState.of(file, location.shared(), sizes, !complete).withOutdated(newSize != null && !complete);
    }

    /** Makes {@link #place} overwrite every copy with new content of this size. */
    void replaceContent(long size) {
        newSize = size;
    }

    /**
     * @param onlyThere whether to delete copies outside the location. If false, those are on nodes that are down, and
     *     stay in state
     */
    void place(Writer writer, boolean onlyThere) {
        Map<String, Long> found = new ConcurrentHashMap<>();
        Parallel.forEach(location.holders(), node -> {
            if (writer.isLarge()) files.awaitArrival(context, node, file);
            Long size = sizeOn(node);
            if (size == null) return;
            // A killed run may have written the new content already.
            boolean ours =
                    old == null ? FileNames.isGenerated(file.fileName()) : old.owns(node, size) || size.equals(newSize);
            if (!ours) throw taken(node);
            found.put(node, size);
        });
        Parallel.forEach(location.holders(), node -> copyTo(node, writer, found.get(node)));
        if (onlyThere) removeOthers();
        if (sizes.values().stream().filter(size -> size >= 0).distinct().count() > 1) {
            context.warn(
                    "The copies of " + file + " differ in size, so its source has changed since the first was made. "
                            + "Use a source that never changes, or pin it with checksum.");
        }
        complete = true;
    }

    private void copyTo(String node, Writer writer, @Nullable Long found) {
        Long recorded = old == null ? null : old.sizeOn(node);
        boolean outdated = found != null && newSize != null;
        if (found != null && !outdated && old != null && old.sizes().containsValue(found.doubleValue())) {
            record(node, found);
            return;
        }
        boolean swapped = found != null && !outdated && recorded != null && recorded != FileState.UNFINISHED;
        if (swapped) gate.deleteToStoreAgain(node, file);
        try {
            if (outdated) {
                writer.overwrite(node, file);
            } else {
                writer.write(node, file, swapped ? null : found);
            }
        } catch (PveException.Cancelled | PveException.OutcomeUnknown | PveException.Unreachable mayArrive) {
            record(node, FileState.UNFINISHED);
            throw mayArrive;
        }
        record(node, files.listAround(node, file).get(context).getOrDefault(file, FileState.UNFINISHED));
    }

    private void record(String node, long size) {
        if (location.shared()) {
            sizes.replaceAll((other, earlier) -> size);
            location.nodes().forEach(other -> sizes.put(other, size));
        } else {
            sizes.put(node, size);
        }
    }

    private void removeOthers() {
        Map<String, Long> others = new HashMap<>(sizes);
        location.nodes().forEach(others::remove);
        Parallel.forEach(others.keySet(), node -> {
            boolean keptByAnother = gate.call().keepersOf(new FileCopy(node, file, false).object()).stream()
                    .anyMatch(urn -> !urn.equals(gate.call().urn()));
            if (!location.shared() && old != null && !keptByAnother) remove(gate, node, old);
            sizes.remove(node);
        });
    }

    /** Deletes a node's copy, unless a guest holds it, or someone has since put another file under its name. */
    static void remove(Gate gate, String node, FileState state) {
        StorageFiles files = gate.cluster().files();
        CallContext context = gate.context();
        try {
            if (state.isUnfinishedOn(node)) files.awaitArrival(context, node, state.file());
            if (!FileNames.isGenerated(state.fileName())) {
                Long size = files.listAround(node, state.file()).fresh(context).get(state.file());
                if (size == null) return;
                if (!state.owns(node, size)) {
                    context.warn(state.fileId() + " on node " + node
                            + " is no longer the file that was stored, so it stays.");
                    return;
                }
            }
            gate.deleteFile(node, state.file());
        } catch (PveException.Refused refused) {
            if (!StorageFiles.meansNoStorage(refused)) throw refused;
        }
    }

    private @Nullable Long sizeOn(String node) {
        return files.listAround(node, file).fresh(context).get(file);
    }

    private UserError taken(String node) {
        return new UserError(PropertyPath.of("fileName"), takenCause(file, node), takenFix(file));
    }

    static String takenCause(VolumeId file, String node) {
        return "node " + node + " already has " + file + ", and the provider never overwrites a file";
    }

    static String takenFix(VolumeId file) {
        return "Choose another name or none, delete that file, or take it over with the option `import: " + file
                + "`. To force a replacement under the same name, set the option deleteBeforeReplace";
    }
}
