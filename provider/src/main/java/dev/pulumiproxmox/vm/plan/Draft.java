package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.guest.plan.GuestDraft;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.step.Step;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The state that the passes of {@link Planner} share, with the steps that they have added. */
public final class Draft extends GuestDraft<VmConfig> {
    /** When a step runs. Those of one phase keep the order in which they were added. */
    public enum Phase {
        FLUSH,
        STOP,
        STAGE,
        EJECT,
        /** Only after the ejects, which may make a removal needless, and with it the write that protects again. */
        UNPROTECT,
        DESTROY,
        VACATE,
        MIGRATE,
        MOVE,
        PASSWORD,
        WRITE,
        VOLUMES,
        FINISH
    }

    private final DesiredState desired;
    private final LiveVm live;
    private final ClusterFacts facts;
    private final List<SeedDrive> seeds;
    private final Map<Phase, List<Step>> steps = new EnumMap<>(Phase.class);

    Draft(DesiredState desired, LiveVm live, ClusterFacts facts) {
        super(live.config());
        this.desired = desired;
        this.live = live;
        this.facts = facts;
        this.seeds = SeedDrive.on(desired, live);
    }

    @Override
    public DesiredState desired() {
        return desired;
    }

    @Override
    public LiveVm live() {
        return live;
    }

    @Override
    public boolean isTakenOver(String key) {
        return SeedDrive.isOwnFileIn(key, desired, live);
    }

    @Override
    public ClusterFacts facts() {
        return facts;
    }

    /** The seeds that the VM has before this plan. */
    public List<SeedDrive> seeds() {
        return seeds;
    }

    boolean hasSeedIn(String slot) {
        return seeds.stream().anyMatch(seed -> seed.slot().equals(slot));
    }

    /** Whether a drive that is deleted from the slot stays there until the next start. */
    public boolean lingers(String slot) {
        return isHot() && Hotplug.waits(slot, live.current(), live.current().with(slot, null));
    }

    /** Whether the VM runs while it is written to. */
    public boolean isHot() {
        return live.running() && !steps.containsKey(Phase.STOP);
    }

    public void add(Phase phase, Step step, PropertyPath why) {
        add(phase, step);
        change(why);
    }

    /** Adds a step that only serves others, and so is no change by itself. */
    public void add(Phase phase, Step step) {
        steps.computeIfAbsent(phase, first -> new ArrayList<>()).add(step);
    }

    List<Step> steps() {
        return steps.values().stream().flatMap(List::stream).toList();
    }

    boolean has(Class<? extends Step> kind) {
        return steps().stream().anyMatch(kind::isInstance);
    }

    Plan finish(@Nullable SeedMemory seed) {

        return new Plan(steps(), changes(), problems().errors(), problems().warnings(), config(), seed);
    }
}
