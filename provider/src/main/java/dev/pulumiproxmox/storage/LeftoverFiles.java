package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds and deletes the files that earlier runs have left, because they were killed or because a guest held them. */
public record LeftoverFiles(Gate gate) {
    /** Searches every storage that the login may list. A shared one is searched once. */
    public List<FileCopy> find(List<String> contents, Predicate<VolumeId> wanted) {
        Cluster cluster = gate.cluster();
        CallContext context = gate.context();
        List<FileCopy> found = new ArrayList<>();
        Set<String> sharedSeen = new HashSet<>();
        for (Listed.Node node : cluster.nodes().get(context).values()) {
            if (!node.online()) continue;
            try {
                for (Listed.Storage storage :
                        cluster.storages(node.name()).get(context).values()) {
                    if (storage.active() && (!storage.shared() || sharedSeen.add(storage.name()))) {
                        contents.stream()
                                .filter(storage::canWrite)
                                .flatMap(content -> list(storage, content))
                                .filter(wanted)
                                .forEach(file -> found.add(new FileCopy(node.name(), file, storage.shared())));
                    }
                }
            } catch (PveException.Refused | PveException.Unreachable unlisted) {
                // A failure on one node must not stop work on the others. A later run will search again.
                context.progress("node " + node.name() + " could not be searched for old files");
            }
        }
        return found;
    }

    private Stream<VolumeId> list(Listed.Storage storage, String content) {
        return gate.cluster().files().list(storage.node(), storage.name(), content).ifAllowed(gate.context()).stream()
                .flatMap(files -> files.keySet().stream());
    }

    /** Returns whether the file is gone. One that is held, or that the login may not delete, stays with a warning. */
    public boolean delete(FileCopy copy) {
        try {
            if (!copy.file().content().equals("iso")) {
                // A run that died may still be uploading the same file, which would arrive after we deleted ours.
                gate.cluster().files().awaitEarlierUploads(gate.context(), copy.node());
            }
            return gate.deleteFile(copy.node(), copy.file());
        } catch (PveException.Refused refused) {
            if (!refused.forbidden()) throw refused;
            gate.context()
                    .warn("The old file %s stays on node %s, since deleting it needs Datastore.Allocate on /storage/%s."
                            .formatted(copy.file(), copy.node(), copy.file().storage()));
            return false;
        }
    }
}
