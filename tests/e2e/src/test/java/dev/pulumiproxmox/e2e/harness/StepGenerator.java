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

    void register(Goal goal, Set<String> dependencies, JsonNode properties) {
        Optional<Entry> old = session.snapshot.find(goal);
        if (old.isEmpty() && goal.option("import").isValueNode()) {
            old = Optional.of(
                    steps.adopt(goal, dependencies, goal.option("import").asText()));
        }
        plan(goal, dependencies, properties, old).run();
    }

    /** Check and Diff run for one resource at a time. What this returns runs in parallel. */
    private synchronized Runnable plan(
            Goal goal, Set<String> dependencies, JsonNode properties, Optional<Entry> found) {
        planned.add(found.map(Entry::goal).orElse(goal).name());
        if (found.isEmpty()) {
            JsonNode inputs = checkAfresh(goal, properties);
            session.step("create", goal, Map.of());
            return () -> steps.create(goal, dependencies, inputs);
        }
        Entry old = found.get();
        if (forced.contains(goal.name()) || deletedAhead.contains(old.goal().name())) {
            return replace(goal, dependencies, checkAfresh(goal, properties), old, Difference.FORCED);
        }
        JsonNode news = properties.deepCopy();
        for (String path : goal.paths("ignoreChanges")) {
            PropertyPath.parse(path).reset(old.state().inputs(), news);
        }
        JsonNode inputs = session.plugin.check(goal, old.state().inputs(), news);
        Difference diff = diff(session.plugin, goal, old, inputs);
        if (diff.replaces() || old.status() == Status.PENDING_REPLACEMENT) {
            return replace(goal, dependencies, checkAfresh(goal, properties), old, diff);
        }
        if (diff.changes() || !old.state().initErrors().isEmpty()) {
            session.step("update", goal, diff.detail());
            return () -> steps.update(goal, dependencies, old, inputs);
        }
        session.step("same", goal, Map.of());
        return () -> steps.same(goal, dependencies, old, inputs);
    }

    private Runnable replace(Goal goal, Set<String> dependencies, JsonNode inputs, Entry old, Difference diff) {
        boolean deleted = old.status() == Status.PENDING_REPLACEMENT
                || deletedAhead.contains(old.goal().name());
        if (!deleted && !goal.option("deleteBeforeReplace").asBoolean(diff.deleteFirst())) {
            return () -> {
                session.step("create-replacement", goal, diff.detail());
                steps.create(goal, dependencies, inputs);
                session.step("replace", goal, diff.detail());
            };
        }
        List<Entry> doomed = deleted ? List.of() : withReplacedDependents(old);
        return () -> {
            doomed.forEach(steps::deleteAheadOfSuccessor);
            session.step("replace", goal, diff.detail());
            session.step("create-replacement", goal, diff.detail());
            steps.create(goal, dependencies, inputs);
        };
    }

    /** What must go before a resource that is deleted first, itself last: each dependent that an unknown replaces. */
    private List<Entry> withReplacedDependents(Entry root) {
        List<Entry> doomed = new ArrayList<>(List.of(root));
        Set<String> names = new HashSet<>(Set.of(root.goal().name()));
        for (Entry entry : session.snapshot.entries()) {
            if (entry.status() == Status.PENDING_REPLACEMENT
                    || planned.contains(entry.goal().name())
                    || Collections.disjoint(entry.dependencies(), names)) {
                continue;
            }
            ObjectNode inputs = entry.state().inputs().deepCopy();
            entry.goal().properties().forEachEntry((key, expression) -> {
                if (!Collections.disjoint(Expressions.references(expression), names)) {
                    inputs.set(key, Values.UNKNOWN);
                }
            });
            if (diff(session.pluginOf(entry), entry.goal(), entry, inputs).replaces()) {
                doomed.add(0, entry);
                names.add(entry.goal().name());
                if (entry.status() == Status.LIVE) {
                    deletedAhead.add(entry.goal().name());
                }
            }
        }
        return doomed;
    }

    private static Difference diff(Plugin plugin, Goal goal, Entry old, JsonNode inputs) {
        return Difference.of(plugin.diff(goal, old.state(), inputs), goal.paths("replaceOnChanges"));
    }

    private JsonNode checkAfresh(Goal goal, JsonNode properties) {
        return session.plugin.check(goal, Values.object(), properties);
    }
}
