package dev.pulumiproxmox.guest.plan;

import dev.pulumiproxmox.pve.Listed;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the plan of any guest needs to know of the cluster's storages. A diff plans without them. */
public interface StorageFacts {
    /** Stands for a storage that only the cluster could name. */
    String UNKNOWN_STORAGE = "unknown";

    /** By node and then by name, for the guest's node and the one that it is going to. */
    Map<String, ? extends Map<String, Listed.Storage>> storages();

    /** Whether the token may make disks on a storage. It asks the cluster only when it is used. */
    Predicate<String> mayAllocate();

    default boolean isKnown() {
        return !storages().isEmpty();
    }

    default Optional<Listed.Storage> storage(String node, String name) {
        return Optional.ofNullable(storages().get(node)).map(byName -> byName.get(name));
    }

    default Stream<Listed.Storage> taking(String node, String content) {
        return Stream.ofNullable(storages().get(node))
                .flatMap(byName -> byName.values().stream())
                .filter(storage -> storage.active() && storage.canWrite(content));
    }
}
