package dev.pulumiproxmox.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pulumiproxmox.e2e.harness.Snapshot.Entry;
import dev.pulumiproxmox.e2e.harness.Snapshot.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Decides what happens to each resource of the program, by the rules of Pulumi's step generator. */
final class StepGenerator {
    private final Session session;
    private final Steps steps;
    private final Set<String> forced;
    private final Set<String> planned = new HashSet<>();

    /** What this run deletes ahead of a resource that it depends on. */
    private final Set<String> deletedAhead = new HashSet<>();

    StepGenerator(Session session, Set<String> forced) {
        this.session = session;
        this.steps = new Steps(session);
        this.forced = forced;
    }

    void register(DeclaredResource declared, Set<String> dependencies, JsonNode properties) {
        Optional<Entry> old = session.snapshot.find(declared);
        if (old.isEmpty() && declared.option("import").isValueNode()) {
            old = Optional.of(steps.adopt(
                    declared, dependencies, declared.option("import").asText()));
        }
        plan(declared, dependencies, properties, old).run();
    }

    /** Check and Diff run for one resource at a time. What this returns runs in parallel. */
    private synchronized Runnable plan(
            DeclaredResource declared, Set<String> dependencies, JsonNode properties, Optional<Entry> found) {
        planned.add(found.map(Entry::declared).orElse(declared).name());
        if (found.isEmpty()) {
            JsonNode inputs = checkAfresh(declared, properties);
            session.step("create", declared, Map.of());
            return () -> steps.create(declared, dependencies, inputs);
        }
        Entry old = found.get();
        if (forced.contains(declared.name())
                || deletedAhead.contains(old.declared().name())) {
            return replace(declared, dependencies, checkAfresh(declared, properties), old, Difference.FORCED);
        }
        JsonNode news = properties.deepCopy();
        for (String path : declared.paths("ignoreChanges")) {
            PropertyPath.parse(path).reset(old.state().inputs(), news);
        }
        JsonNode inputs = session.plugin.check(declared, old.state().inputs(), news);
        Difference diff = diff(session.plugin, declared, old, inputs);
        if (diff.replaces() || old.status() == Status.PENDING_REPLACEMENT) {
            return replace(declared, dependencies, checkAfresh(declared, properties), old, diff);
        }
        if (diff.changes() || !old.state().initErrors().isEmpty()) {
            session.step("update", declared, diff.detail());
            return () -> steps.update(declared, dependencies, old, inputs);
        }
        session.step("same", declared, Map.of());
        return () -> steps.same(declared, dependencies, old, inputs);
    }

    private Runnable replace(
            DeclaredResource declared, Set<String> dependencies, JsonNode inputs, Entry old, Difference diff) {
        boolean deleted = old.status() == Status.PENDING_REPLACEMENT
                || deletedAhead.contains(old.declared().name());
        if (!deleted && !declared.option("deleteBeforeReplace").asBoolean(diff.deleteFirst())) {
            return () -> {
                session.step("create-replacement", declared, diff.detail());
                steps.create(declared, dependencies, inputs);
                session.step("replace", declared, diff.detail());
            };
        }
        List<Entry> toDelete = deleted ? List.of() : withReplacedDependents(old);
        return () -> {
            toDelete.forEach(steps::deleteAheadOfSuccessor);
            session.step("replace", declared, diff.detail());
            session.step("create-replacement", declared, diff.detail());
            steps.create(declared, dependencies, inputs);
        };
    }

    /** What must go before a resource that is deleted first, itself last: each dependent that an unknown replaces. */
    private List<Entry> withReplacedDependents(Entry root) {
        List<Entry> toDelete = new ArrayList<>(List.of(root));
        Set<String> names = new HashSet<>(Set.of(root.declared().name()));
        for (Entry entry : session.snapshot.entries()) {
            if (entry.status() == Status.PENDING_REPLACEMENT
                    || planned.contains(entry.declared().name())
                    || Collections.disjoint(entry.dependencies(), names)) {
                continue;
            }
            ObjectNode inputs = entry.state().inputs().deepCopy();
            entry.declared().properties().forEachEntry((key, expression) -> {
                if (!Collections.disjoint(Expressions.references(expression), names)) {
                    inputs.set(key, Values.UNKNOWN);
                }
            });
            if (diff(session.pluginOf(entry), entry.declared(), entry, inputs).replaces()) {
                toDelete.add(0, entry);
                names.add(entry.declared().name());
                if (entry.status() == Status.LIVE) {
                    deletedAhead.add(entry.declared().name());
                }
            }
        }
        return toDelete;
    }

    private static Difference diff(Plugin plugin, DeclaredResource declared, Entry old, JsonNode inputs) {
        return Difference.of(plugin.diff(declared, old.state(), inputs), declared.paths("replaceOnChanges"));
    }

    private JsonNode checkAfresh(DeclaredResource declared, JsonNode properties) {
        return session.plugin.check(declared, Values.object(), properties);
    }
}
