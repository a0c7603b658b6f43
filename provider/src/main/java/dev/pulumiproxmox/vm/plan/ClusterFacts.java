package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.guest.plan.StorageFacts;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.state.VmMemory;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a plan needs to know of the cluster. A diff plans without it: it then finds the same changes, though it cannot
 * tell where new volumes would go.
 *
 * @param uploadable the storages that the token may upload to
 * @param importable the storages on which the cluster and the token can make a disk of this VM from an uploaded file
 * @param inSnapshot whether a snapshot of the VM holds a volume; it asks the cluster only when it is used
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
        boolean lostSeed)
        implements StorageFacts {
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
}
