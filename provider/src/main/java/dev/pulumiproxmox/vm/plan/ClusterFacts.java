package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.state.VmMemory;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a plan needs to know of the cluster. A diff plans without it: it then finds the same changes, though it cannot
 * tell where new volumes would go.
 *
 * @param storages by node and then by name, for the VM's node and the one that it is going to
 * @param uploadable the storages that the token may upload to
 * @param importable the storages on which the cluster and the token can make a disk of this VM from an uploaded file
 * @param mayAllocate whether the token may make disks on a storage; it asks the cluster only when it is used
 * @param inSnapshot whether a snapshot of the VM holds a volume; it too asks only when it is used
 * @param dns of the node; null if it is not needed or may not be read
 * @param lostSeed whether the ISO in the VM's seed drive is gone
 */
public record ClusterFacts(
        Map<String, ? extends Map<String, Listed.Storage>> storages,
        Set<String> uploadable,
        Set<String> importable,
        Predicate<String> mayAllocate,
        Predicate<String> inSnapshot,
        boolean clustered,
        SeedMemory.@Nullable Dns dns,
        boolean lostSeed) {
    /** Stands for a storage that only the cluster could name. */
    public static final String UNKNOWN_STORAGE = "unknown";

    public static ClusterFacts offline(VmMemory memory) {
        SeedMemory seed = memory.seed();
        return new ClusterFacts(
                Map.of(),
                Set.of(),
                Set.of(),
                storage -> true,
                volume -> false,
                false,
                null,
                seed != null && seed.lost());
    }

    public boolean isKnown() {
        return !storages.isEmpty();
    }

    public Optional<Listed.Storage> storage(String node, String name) {
        return Optional.ofNullable(storages.get(node)).map(byName -> byName.get(name));
    }

    public Stream<Listed.Storage> taking(String node, String content) {
        return Stream.ofNullable(storages.get(node))
                .flatMap(byName -> byName.values().stream())
                .filter(storage -> storage.active() && storage.canWrite(content));
    }
}
