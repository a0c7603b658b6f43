package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.SharedRead;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Finds and deletes the files that earlier runs have left, because they were killed or because a guest held them. */
public record LeftoverFiles(Gate gate) {
    private record Listing(Listed.Storage storage, SharedRead<Map<VolumeId, Long>> files) {}

    /** Searches every storage that the login may list. A shared one is searched once. */
    public List<FileCopy> find(List<String> contents, Predicate<VolumeId> wanted) {
        List<Listing> listings = activeStorages().stream()
                .flatMap(storage -> contents.stream()
                        .filter(storage::canWrite)
                        .map(content -> new Listing(
                                storage, gate.cluster().files().list(storage.node(), storage.name(), content))))
                .toList();
        SharedRead.readAhead(listings.stream().map(Listing::files), gate.context());
        List<FileCopy> found = new ArrayList<>();
        for (Listing listing : listings) {
            Listed.Storage storage = listing.storage();
            orNothing(storage.node(), listing.files()).keySet().stream()
                    .filter(wanted)
                    .forEach(file -> found.add(new FileCopy(storage.node(), file, storage.shared())));
        }
        return found;
    }

    private List<Listed.Storage> activeStorages() {
        Cluster cluster = gate.cluster();
        List<String> nodes = cluster.onlineNodes(gate.context());
        SharedRead.readAhead(nodes.stream().map(cluster::storages), gate.context());
        Set<String> sharedSeen = new HashSet<>();
        return nodes.stream()
                .flatMap(node -> orNothing(node, cluster.storages(node)).values().stream())
                .filter(storage -> storage.active() && (!storage.shared() || sharedSeen.add(storage.name())))
                .toList();
    }

    private <K, V> Map<K, V> orNothing(String node, SharedRead<? extends Map<K, V>> list) {
        try {
            return list.ifAllowed(gate.context())
                    .<Map<K, V>>map(entries -> entries)
                    .orElse(Map.of());
        } catch (PveException.Refused | PveException.Unreachable unlisted) {
            // A failure on one node must not stop work on the others. A later run will search again.
            gate.context().progress("node " + node + " could not be searched for old files");
            return Map.of();
        }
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
