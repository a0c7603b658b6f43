package dev.pulumiproxmox.guest.plan;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.Listed;
import java.util.Map;
import java.util.Optional;

/** Decides where a migration puts the volumes of a storage that the target node lacks. */
public final class StorageMapping {
    private StorageMapping() {}

    /** Proxmox maps whole storages, so all of this one's volumes go where the program wants any of them. */
    public static void plan(GuestDraft<?> draft, Listed.Storage source, Map<String, String> storages) {
        Optional<String> destination = draft.live().config().drives().stream()
                .filter(drive -> drive.storage().equals(Optional.of(source.name())))
                .flatMap(drive -> draft.desired().destination(drive.slot()).stream())
                .filter(name -> !name.equals(source.name()))
                .findFirst();
        if (destination.isPresent() && !source.shared()) {
            storages.put(source.name(), destination.get());
        } else {
            draft.refuse(
                    PropertyPath.of("node"),
                    "the " + draft.live().kind().noun() + " has a disk on storage " + source.name() + " of node "
                            + draft.live().node() + ", which node " + draft.node() + " does not have",
                    source.shared()
                            ? "Move the disk to a storage that both have first"
                            : "Give that disk a storage that " + draft.node() + " has");
        }
    }
}
