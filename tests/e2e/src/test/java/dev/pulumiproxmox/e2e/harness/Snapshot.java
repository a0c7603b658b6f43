package dev.pulumiproxmox.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The state of an in-process stack. Entries are told apart by identity, because a replacement shares its name. */
final class Snapshot {
    enum Status {
        LIVE,
        /** Its successor exists, and it waits to be deleted. */
        CONDEMNED,
        /** It was deleted, and waits for its successor. */
        PENDING_REPLACEMENT
    }

    /** @param provider the id of the provider resource that last handled it, which also reads and deletes it */
    record Entry(
            DeclaredResource declared, Set<String> dependencies, ResourceState state, Status status, String provider) {
        Entry with(Status newStatus) {
            return new Entry(declared, dependencies, state, newStatus, provider);
        }

        Entry with(ResourceState newState) {
            return new Entry(declared, dependencies, newState, status, provider);
        }
    }

    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, String> newNames = new HashMap<>();
    private JsonNode outputs = Values.object();

    /** The state as it is saved, where each name that an alias has replaced is gone. */
    synchronized Snapshot copy() {
        var copy = new Snapshot();
        UnaryOperator<String> saved = name -> newNames.getOrDefault(name, name);
        entries.forEach(entry -> copy.entries.add(new Entry(
                new DeclaredResource(
                        saved.apply(entry.declared().name()), entry.declared().declaration()),
                entry.dependencies().stream().map(saved).collect(Collectors.toSet()),
                entry.state(),
                entry.status(),
                entry.provider())));
        copy.outputs = outputs;
        return copy;
    }

    synchronized List<Entry> entries() {
        return List.copyOf(entries);
    }

    synchronized Optional<Entry> find(String name) {
        return entries.stream()
                .filter(entry -> entry.declared().name().equals(name) && entry.status() != Status.CONDEMNED)
                .findFirst();
    }

    /** The entry of a resource, under its name or one of its aliases. */
    synchronized Optional<Entry> find(DeclaredResource declared) {
        return find(declared.name()).or(() -> declared.aliases().stream()
                .flatMap(alias -> find(alias).stream())
                .findFirst());
    }

    /** Stores an entry in the place of the resource's old one. A successor goes to the end, and the old one waits. */
    synchronized void put(Entry entry, boolean created) {
        Optional<Entry> found = find(entry.declared());
        found.ifPresent(old -> {
            newNames.put(old.declared().name(), entry.declared().name());
            swap(old, created && old.status() == Status.LIVE ? old.with(Status.CONDEMNED) : entry);
        });
        if (found.isEmpty() || (created && found.get().status() == Status.LIVE)) {
            entries.add(entry);
        }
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
