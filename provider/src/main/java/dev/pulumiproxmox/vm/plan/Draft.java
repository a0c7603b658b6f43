package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.step.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The state that the passes of {@link Planner} share: the configuration as they have left it so far, and why. */
public final class Draft {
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
    private final Problems problems = new Problems();
    private final Map<Phase, List<Step>> steps = new EnumMap<>(Phase.class);
    private final Map<String, Set<PropertyPath>> reasons = new TreeMap<>();
    private final Set<PropertyPath> changes = new TreeSet<>();
    private final Set<String> vacated = new TreeSet<>();
    private final Set<PropertyPath> deferred = new TreeSet<>();
    private VmConfig config;

    Draft(DesiredState desired, LiveVm live, ClusterFacts facts) {
        this.desired = desired;
        this.live = live;
        this.facts = facts;
        this.seeds = SeedDrive.on(desired, live);
        this.config = live.config();
    }

    public DesiredState desired() {
        return desired;
    }

    public LiveVm live() {
        return live;
    }

    public ClusterFacts facts() {
        return facts;
    }

    public VmConfig config() {
        return config;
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

    /** The node that the VM will be on. */
    public String node() {
        return Objects.requireNonNullElse(desired.node(), live.node());
    }

    public boolean migrates() {
        return !node().equals(live.node());
    }

    /** Whether the VM runs while it is written to. */
    public boolean isHot() {
        return live.running() && !steps.containsKey(Phase.STOP);
    }

    /** Sets a key, or with null deletes it. */
    public void set(String key, @Nullable String text, Collection<PropertyPath> why) {
        config = config.with(key, text);
        reasons.computeIfAbsent(key, first -> new TreeSet<>()).addAll(why);
        changes.addAll(why);
    }

    /** Takes a device off, so that its slot may be used again. */
    public void vacate(String key, PropertyPath why) {
        vacated.add(key);
        set(key, null, List.of(why));
    }

    public void add(Phase phase, Step step, PropertyPath why) {
        add(phase, step);
        changes.add(why);
    }

    /** Adds a step that only serves others, and so is no change by itself. */
    public void add(Phase phase, Step step) {
        steps.computeIfAbsent(phase, first -> new ArrayList<>()).add(step);
    }

    /** Notes a change that needs no step, or none yet. */
    public void change(PropertyPath path) {
        changes.add(path);
    }

    /** Notes a change that takes effect only once the VM has rebooted. */
    public void defer(PropertyPath path) {
        deferred.add(path);
    }

    Set<PropertyPath> deferred() {
        return deferred;
    }

    public void refuse(PropertyPath path, String cause, String fix) {
        problems.error(path, cause, fix);
        changes.add(path);
    }

    public void warn(PropertyPath path, String cause, String fix) {
        problems.warning(path, cause, fix);
    }

    /** For checks that report by themselves. */
    public Problems problems() {
        return problems;
    }

    Set<String> vacated() {
        return vacated;
    }

    /** The keys that were set or deleted, each with the properties that asked for it. */
    public Map<String, Set<PropertyPath>> reasons() {
        return Collections.unmodifiableMap(reasons);
    }

    List<Step> steps() {
        return steps.values().stream().flatMap(List::stream).toList();
    }

    boolean has(Class<? extends Step> kind) {
        return steps().stream().anyMatch(kind::isInstance);
    }

    Plan finish(@Nullable SeedMemory seed) {
        problems.errors().forEach(error -> changes.add(error.path()));
        return new Plan(steps(), changes, problems.errors(), problems.warnings(), config, seed);
    }
}
