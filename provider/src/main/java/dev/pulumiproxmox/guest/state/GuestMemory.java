package dev.pulumiproxmox.guest.state;

import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.settings.Catalog;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the provider must remember of any guest between runs. It is part of the released state format. */
public interface GuestMemory {
    /** The configuration when it was last read, with pending changes applied. */
    Map<String, String> config();

    /** The running value of each pending key; empty text for one that is not there yet. */
    Map<String, String> current();

    /** The configuration when the provider first read the guest. */
    Map<String, String> baseline();

    /** By slot. State holds only those that are not in their slot, and omits the field if there are none. */
    @Nullable
    Map<String, KnownDisk> disks();

    @Nullable
    Unfinished unfinished();

    /** Whether the guest's create has failed, and no run has finished it since. */
    default boolean isBeingCreated() {
        Unfinished unfinished = unfinished();
        return unfinished != null && unfinished.birth();
    }

    /** The paths that failed runs have declared. */
    default List<String> ownedByFailedRuns() {
        Unfinished unfinished = unfinished();
        return unfinished == null ? List.of() : unfinished.owned();
    }

    default Map<String, KnownDisk> knownDisks() {
        return Objects.requireNonNullElse(disks(), Map.of());
    }

    /** The configuration when it was last read, without pending changes. */
    default Map<String, String> runningConfig() {
        Map<String, String> running = new HashMap<>(config());
        running.putAll(current());
        running.values().removeIf(String::isEmpty);
        return running;
    }

    /** An inherited device that is gone is dropped from the baseline, so the next device in its slot counts as ours. */
    default Map<String, String> baselineAfterSeeing(GuestConfig<?, ?> live) {
        GuestConfig<?, ?> first = live.withValues(baseline());
        Catalog<?> catalog = live.catalog();
        // A clone shows its disks only once they are copied.
        return first.only(key -> live.has("lock")
                        || catalog.kindOf(key, first).isEmpty()
                        || (live.has(key) && catalog.kindOf(key, first).equals(catalog.kindOf(key, live))))
                .values();
    }

    /** The value of {@link #disks} to store. */
    default @Nullable Map<String, KnownDisk> disksAfterSeeing(GuestConfig<?, ?> live) {
        Map<String, KnownDisk> detached = new TreeMap<>(knownDisks());
        live.drives()
                .forEach(drive -> detached.computeIfPresent(
                        drive.slot(), (slot, disk) -> disk.volume().equals(drive.file()) ? null : disk));
        return detached.isEmpty() ? null : detached;
    }
}
