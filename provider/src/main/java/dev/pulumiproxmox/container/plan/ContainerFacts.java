package dev.pulumiproxmox.container.plan;

import dev.pulumiproxmox.guest.plan.StorageFacts;
import dev.pulumiproxmox.pve.Listed;
import java.util.Map;
import java.util.function.Predicate;

/** What the plan for a container knows of the cluster. */
public record ContainerFacts(Map<String, ? extends Map<String, Listed.Storage>> storages, Predicate<String> mayAllocate)
        implements StorageFacts {
    /** A diff plans without the cluster. It finds the same changes, though it cannot tell where new volumes would go. */
    public static final ContainerFacts OFFLINE = new ContainerFacts(Map.of(), storage -> true);
}
