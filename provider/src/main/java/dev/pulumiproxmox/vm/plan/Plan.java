package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.state.SeedMemory;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How to bring a VM to its goal.
 *
 * @param changes the properties that differ; a refused one is among them, so that the refusal is met in a preview
 * @param result the configuration after the writes, in which a new volume still stands as its request
 * @param seed what to remember of the seed once the plan is done
 */
public record Plan(
        List<Step> steps, Set<PropertyPath> changes, Problems problems, VmConfig result, @Nullable SeedMemory seed) {
    public boolean has(Class<? extends Step> kind) {
        return steps.stream().anyMatch(kind::isInstance);
    }
}
