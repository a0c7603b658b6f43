package dev.pulumiproxmox.guest.plan;

import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The state that the passes of a planner share: the configuration as they have left it so far, and why.
 *
 * @param <C> the configuration of one kind of guest
 */
public abstract class GuestDraft<C extends GuestConfig<C, ?>> {
    private final Problems problems = new Problems();
    private final Map<String, Set<PropertyPath>> reasons = new TreeMap<>();
    private final Set<PropertyPath> changes = new TreeSet<>();
    private final Set<String> vacated = new TreeSet<>();
    private final Set<PropertyPath> deferred = new TreeSet<>();
    private C config;

    protected GuestDraft(C config) {
        this.config = config;
    }

    public abstract DesiredGuest desired();

    public abstract LiveGuest<?> live();

    public abstract StorageFacts facts();

    /** Whether a key that the program has declared as a device is now planned by other rules. */
    public boolean isTakenOver(String key) {
        return false;
    }

    public C config() {
        return config;
    }

    /** The node that the guest will be on. */
    public String node() {
        return Objects.requireNonNullElse(desired().node(), live().node());
    }

    public boolean migrates() {
        return !node().equals(live().node());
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

    /** Notes a change that needs no step, or none yet. */
    public void change(PropertyPath path) {
        changes.add(path);
    }

    /** Notes a change that takes effect only once the guest has rebooted. */
    public void defer(PropertyPath path) {
        deferred.add(path);
    }

    public Set<PropertyPath> deferred() {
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

    public Set<String> vacated() {
        return vacated;
    }

    /** The keys that were set or deleted, each with the properties that asked for it. */
    public Map<String, Set<PropertyPath>> reasons() {
        return Collections.unmodifiableMap(reasons);
    }

    /** The properties that differ, with those that were refused. */
    protected Set<PropertyPath> changes() {
        problems.errors().forEach(error -> changes.add(error.path()));
        return changes;
    }
}
