package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The older files of one Image or CloudInitDisk. A delete must leave a file that a guest holds, and cannot write state.
 * So the replacement resource records that file, and deletes it when it is deleted itself. Files that a killed run left
 * are handled in the same way.
 */
record EarlierFiles(Connection connection, Gate gate) {
    static final PropertyPath OUTPUT = PropertyPath.of("__earlierFiles");

    /**
     * The files of each resource that this run replaces, by URN. Diff records them, because the engine does not pass
     * them to Create.
     */
    private static final class Replaced {
        final Map<String, Set<String>> files = new ConcurrentHashMap<>();
    }

    static void noteReplacement(Connection connection, Call call, FileState old, @Nullable List<String> itsEarlier) {
        Set<String> files = new HashSet<>(Objects.requireNonNullElse(itsEarlier, List.of()));
        // A file with a declared name may belong to someone else by the time of the delete.
        if (FileNames.isGenerated(old.fileName())) files.add(old.fileId());
        connection.memory().shared(Replaced.class, Replaced::new).files.put(call.urn(), files);
    }

    /** What a new resource with this file must record; null for nothing. */
    @Nullable
    List<String> before(VolumeId file) {
        Set<String> replaced = connection
                .memory()
                .shared(Replaced.class, Replaced::new)
                .files
                .getOrDefault(gate.call().urn(), Set.of());
        List<String> earlier = find(file, replaced).stream()
                .filter(copy -> !copy.file().equals(file) && !gate.isKept(copy.object()))
                .map(copy -> copy.file().toString())
                .distinct()
                .sorted()
                .toList();
        return earlier.isEmpty() ? null : earlier;
    }

    /** Runs once the resource's own copies have been dealt with. */
    void clear(FileState own, @Nullable List<String> recorded) {
        Set<String> known = new HashSet<>(Objects.requireNonNullElse(recorded, List.of()));
        // A node that was taken out of `nodes` may have had to keep its copy.
        if (FileNames.isGenerated(own.fileName())) known.add(own.fileId());
        Set<String> handled = own.objects();
        for (FileCopy copy : find(own.file(), known)) {
            if (handled.contains(copy.object()) || gate.isKept(copy.object())) continue;
            // After a provider upgrade, as in a destroy, the delete goes to a plugin that sees nothing of the program.
            // A newer file may then be the live one.
            if (gate.call().isDeclared() || known.contains(copy.file().toString())) {
                new LeftoverFiles(gate).delete(copy);
            } else {
                gate.call()
                        .info(
                                "%s on node %s is a later file of this resource. If it is still there after this run, and nothing uses it, delete it."
                                        .formatted(copy.file(), copy.node()));
            }
        }
    }

    private List<FileCopy> find(VolumeId like, Set<String> known) {
        String owner = FileNames.owner(gate.call()).orElse("");
        List<String> contents = Stream.concat(
                        Stream.of(like), known.stream().flatMap(id -> VolumeId.parse(id).stream()))
                .map(VolumeId::content)
                .distinct()
                .toList();
        return new LeftoverFiles(gate)
                .find(contents, file -> known.contains(file.toString()) || FileNames.provesOwner(file.name(), owner));
    }
}
