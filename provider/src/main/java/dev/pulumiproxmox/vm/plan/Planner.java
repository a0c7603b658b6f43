package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.state.SeedMemory;
import java.util.function.Function;

/** Works out what differs between a VM and its goal, and the steps that close the gap. Diff, Create and Update share it. */
public final class Planner {
    private Planner() {}

    public static Plan plan(
            DesiredState desired, LiveVm live, ClusterFacts facts, Function<Draft, SeedRules> seedRules) {
        Draft draft = new Draft(desired, live, facts);
        PowerPlanner.planStop(draft);
        SeedRules seeds = seedRules.apply(draft);
        seeds.yieldDeclaredSlots();
        DevicePlanner.plan(draft);
        OptionPlanner.plan(draft);
        VolumePlanner.plan(draft);
        SeedMemory seed = seeds.plan();
        MigrationPlanner.plan(draft);
        BootOrderPlanner.plan(draft, seed);
        Sources.plan(draft);
        CrossFieldChecks.check(draft);
        WritePlanner.plan(draft);
        PowerPlanner.planRest(draft, seed, seeds.hasNewContent(seed));
        WritePlanner.spareHeldSeedDisks(draft);
        return draft.finish(seed);
    }
}
