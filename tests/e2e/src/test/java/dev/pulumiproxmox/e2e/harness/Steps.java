package dev.pulumiproxmox.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.Snapshot.Entry;
import dev.pulumiproxmox.e2e.harness.Snapshot.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Carries out single steps, and stores what Pulumi stores after each, whether it succeeds or fails halfway. */
record Steps(Session session) {
    void same(DeclaredResource declared, Set<String> dependencies, Entry old, JsonNode inputs) {
        store(declared, dependencies, old.state().withInputs(inputs));
    }

    void create(DeclaredResource declared, Set<String> dependencies, JsonNode inputs) {
        try {
            storeCreated(declared, dependencies, session.plugin.create(declared, inputs));
        } catch (Failure failure) {
            failure.partial.ifPresent(state -> storeCreated(declared, dependencies, state.withInputs(inputs)));
            throw failure;
        }
    }

    /** An update that fails halfway keeps the old inputs, with the new outputs. */
    void update(DeclaredResource declared, Set<String> dependencies, Entry old, JsonNode inputs) {
        try {
            store(declared, dependencies, session.plugin.update(declared, old.state(), inputs));
        } catch (Failure failure) {
            failure.partial.ifPresent(state -> store(
                    declared,
                    dependencies,
                    new ResourceState(old.state().id(), old.state().inputs(), state.outputs(), state.initErrors())));
            throw failure;
        }
    }

    Entry adopt(DeclaredResource declared, Set<String> dependencies, String id) {
        session.step("import", declared, Map.of());
        ResourceState state = session.plugin
                .read(declared, id, Optional.empty())
                .orElseThrow(() -> new Failure("resource '" + id + "' does not exist"));
        return store(declared, dependencies, state);
    }

    void deleteAheadOfSuccessor(Entry entry) {
        if (entry.status() == Status.CONDEMNED) {
            deleteForGood(entry);
            return;
        }
        delete("delete-replaced", entry);
        session.snapshot.swap(entry, entry.with(Status.PENDING_REPLACEMENT));
    }

    /** Deletes in waves. The last holds all that depends on no other entry to delete, the one before it what depends on that. */
    void deleteAll(List<Entry> toDelete) {
        List<Entry> remaining = new ArrayList<>(toDelete);
        List<List<Entry>> waves = new ArrayList<>();
        while (!remaining.isEmpty()) {
            List<Entry> wave = remaining.stream()
                    .filter(entry -> remaining.stream().noneMatch(other -> entry.dependencies()
                            .contains(other.declared().name())))
                    .toList();
            if (!remaining.removeAll(wave)) {
                throw new IllegalStateException("The state has a cycle of dependencies");
            }
            waves.add(0, wave);
        }
        for (List<Entry> wave : waves) {
            session.await(wave.stream()
                    .map(entry -> session.after(List.of(), entry.declared().name(), () -> deleteForGood(entry)))
                    .toList());
        }
    }

    private void deleteForGood(Entry entry) {
        delete(entry.status() == Status.CONDEMNED ? "delete-replaced" : "delete", entry);
        session.snapshot.remove(entry);
    }

    void refreshAll() {
        session.await(session.snapshot.entries().stream()
                .filter(entry -> entry.status() != Status.PENDING_REPLACEMENT)
                .map(entry -> session.after(List.of(), entry.declared().name(), () -> refresh(entry)))
                .toList());
    }

    /** Forgets an earlier failure, and asks Diff how the live resource differs from the previous inputs. */
    private void refresh(Entry entry) {
        DeclaredResource declared = entry.declared();
        Optional<ResourceState> live =
                session.pluginOf(entry).read(declared, entry.state().id(), Optional.of(entry.state()));
        if (live.isEmpty()) {
            session.step("delete", declared, Map.of());
            session.snapshot.remove(entry);
            return;
        }
        var drift = Difference.of(
                session.pluginOf(entry).diff(declared, live.get(), entry.state().inputs()), List.of());
        session.step(drift.changes() ? "update" : "same", declared, drift.inverted());
        session.snapshot.swap(entry, entry.with(live.get()));
    }

    private void delete(String op, Entry entry) {
        session.step(op, entry.declared(), Map.of());
        boolean retained = entry.declared().option("retainOnDelete").asBoolean();
        if (!session.preview && !retained && entry.status() != Status.PENDING_REPLACEMENT) {
            session.pluginOf(entry).delete(entry.declared(), entry.state());
        }
    }

    private void storeCreated(DeclaredResource declared, Set<String> dependencies, ResourceState state) {
        session.created(declared);
        session.snapshot.put(new Entry(declared, dependencies, state, Status.LIVE, session.providerId), true);
    }

    private Entry store(DeclaredResource declared, Set<String> dependencies, ResourceState state) {
        var entry = new Entry(declared, dependencies, state, Status.LIVE, session.providerId);
        session.snapshot.put(entry, false);
        return entry;
    }
}
