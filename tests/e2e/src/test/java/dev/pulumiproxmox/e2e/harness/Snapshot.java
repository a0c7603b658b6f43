package dev.pulumiproxmox.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The state of an in-process stack. Entries are told apart by identity, because a replacement shares its name. */
final class Snapshot {
    enum Status {
        LIVE,
        /** Its successor exists, and it waits to be deleted. */
        CONDEMNED,
        /** It was deleted, and waits for its successor. */
        PENDING_REPLACEMENT
    }

    record Entry(Goal goal, Set<String> dependencies, ResourceState state, Status status) {
        Entry with(Status newStatus) {
            return new Entry(goal, dependencies, state, newStatus);
        }

        Entry with(ResourceState newState) {
            return new Entry(goal, dependencies, newState, status);
        }
    }

    private final List<Entry> entries = new ArrayList<>();
    private JsonNode outputs = Values.object();

    synchronized Snapshot copy() {
        var copy = new Snapshot();
        copy.entries.addAll(entries);
        copy.outputs = outputs;
        return copy;
    }

    synchronized List<Entry> entries() {
        return List.copyOf(entries);
    }

    synchronized Optional<Entry> find(String name) {
        return entries.stream()
                .filter(entry -> entry.goal().name().equals(name) && entry.status() != Status.CONDEMNED)
                .findFirst();
    }

    /** Stores an entry in the place of its namesake, or at the end. */
    synchronized void put(Entry entry) {
        find(entry.goal().name()).ifPresentOrElse(old -> swap(old, entry), () -> entries.add(entry));
    }

    @SuppressWarnings("ReferenceEquality")
    synchronized void swap(Entry old, Entry entry) {
        entries.replaceAll(each -> each == old ? entry : each);
    }

    @SuppressWarnings("ReferenceEquality")
    synchronized void remove(Entry old) {
        entries.removeIf(each -> each == old);
    }

    synchronized JsonNode outputs() {
        return outputs;
    }

    synchronized void outputs(JsonNode values) {
        outputs = values;
    }
}
