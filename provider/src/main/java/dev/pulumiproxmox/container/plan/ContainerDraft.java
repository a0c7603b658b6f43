package dev.pulumiproxmox.container.plan;

import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.step.ContainerStep;
import dev.pulumiproxmox.guest.plan.GuestDraft;
import dev.pulumiproxmox.guest.plan.StorageFacts;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The state that the passes of {@link ContainerPlanner} share, with the steps that they have added. */
final class ContainerDraft extends GuestDraft<ContainerConfig> {
    /** When a step runs. Those of one phase keep the order in which they were added. */
    enum Phase {
        STOP,
        UNPROTECT,
        /** Removals, and pending changes that must be applied first. */
        CLEAR,
        MIGRATE,
        MOVE,
        GROW,
        /** After a migration, since a bridge or a storage may be on the new node alone. */
        WRITE,
        FINISH
    }

    private final DesiredContainer desired;
    private final LiveContainer live;
    private final StorageFacts facts;
    private final Map<Phase, List<ContainerStep>> steps = new EnumMap<>(Phase.class);
    private final Map<PropertyPath, String> needingStop = new TreeMap<>();

    ContainerDraft(DesiredContainer desired, LiveContainer live, StorageFacts facts) {
        super(live.config());
        this.desired = desired;
        this.live = live;
        this.facts = facts;
    }

    @Override
    public DesiredContainer desired() {
        return desired;
    }

    @Override
    public LiveContainer live() {
        return live;
    }

    @Override
    public StorageFacts facts() {
        return facts;
    }

    void add(Phase phase, ContainerStep step, PropertyPath why) {
        add(phase, step);
        change(why);
    }

    /** Adds a step that only serves others, and so is no change by itself. */
    void add(Phase phase, ContainerStep step) {
        steps.computeIfAbsent(phase, first -> new ArrayList<>()).add(step);
    }

    List<ContainerStep> steps(Phase phase) {
        return steps.getOrDefault(phase, List.of());
    }

    boolean has(Phase phase) {
        return steps.containsKey(phase);
    }

    /** Notes a change that Proxmox makes only to a stopped container. {@code action} completes "must stop to". */
    void needStop(PropertyPath why, String action) {
        needingStop.put(why, action);
    }

    Map<PropertyPath, String> needingStop() {
        return needingStop;
    }

    /** Whether the container runs while it is written to. */
    boolean isHot() {
        return live.running() && !has(Phase.STOP);
    }

    ContainerPlan finish() {
        return new ContainerPlan(
                steps.values().stream().flatMap(List::stream).toList(),
                Set.copyOf(changes()),
                problems().errors(),
                problems().warnings(),
                config());
    }
}
