package dev.pulumiproxmox.pve;

import java.util.Set;
import java.util.stream.Collectors;

/** Asks storages for the owner of volumes whose names do not show one, as with some third-party plugins. */
public record VolumeOwners(Cluster cluster, CallContext context) {
    /** False too if the storage is hidden or offline, since a volume that is not known to be a VM's is left alone. */
    public boolean listsAsOwner(String node, VolumeId volume, int vmId) {
        if (!volume.hidesOwner()) return false;
        Listed.Storage storage = cluster.storages(node).get(context).get(volume.storage());
        if (storage == null || !storage.active()) return false;
        SharedRead<Set<String>> owned = cluster.shared(
                ApiRequest.get(
                                "list the volumes of VM " + vmId + " on storage " + volume.storage(),
                                ApiPath.storage(node, volume.storage(), "content"))
                        .with("vmid", vmId),
                list -> list.valueStream()
                        .filter(entry -> entry.path("vmid").asInt() == vmId)
                        .map(entry -> entry.path("volid").asText())
                        .collect(Collectors.toSet()));
        // A volume keeps its owner for as long as it keeps its name, so only one that is not listed yet is asked about.
        return owned.known().filter(ids -> ids.contains(volume.toString())).isPresent()
                || owned.fresh(context).contains(volume.toString());
    }
}
