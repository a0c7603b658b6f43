package dev.pulumiproxmox.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.pulumiproxmox.e2e.harness.Snapshot.Status;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Runs a YAML program: each resource as soon as those that it uses are done, then the deletions. */
final class Deployment {
    private final Session session;
    private final JsonNode program;
    private final StepGenerator generator;
    private final Expressions expressions;
    private final Map<String, CompletableFuture<Void>> scheduled = new HashMap<>();
    private final Map<String, JsonNode> variables = new ConcurrentHashMap<>();

    Deployment(Session session, JsonNode program, Set<String> forced) {
        this.session = session;
        this.program = program;
        generator = new StepGenerator(session, forced);
        expressions = new Expressions(this::lookup, session.plugin::invoke);
    }

    void run() {
        program.path("config").forEachEntry((name, declaration) -> {
            JsonNode value = declaration.path("default");
            variables.put(name, declaration.path("secret").asBoolean() ? Values.secret(value) : value);
        });
        program.path("variables").fieldNames().forEachRemaining(this::schedule);
        program.path("resources").fieldNames().forEachRemaining(this::schedule);
        session.await(scheduled.values());
        session.attempt("", () -> session.snapshot.outputs(expressions.evaluate(program.path("outputs"))));
        new Steps(session)
                .deleteAll(session.snapshot.entries().stream()
                        .filter(entry -> entry.status() == Status.CONDEMNED
                                || !isResource(entry.declared().name()))
                        .toList());
    }

    private void schedule(String name) {
        if (scheduled.containsKey(name)) {
            return;
        }
        JsonNode declaration = declaration(name);
        Set<String> used = Expressions.references(declaration);
        used.forEach(this::schedule);
        Runnable work = () -> {
            if (isResource(name)) {
                var declared = new DeclaredResource(name, declaration.deepCopy());
                generator.register(declared, resourcesBehind(declaration), expressions.evaluate(declared.properties()));
            } else if (!declaration.isMissingNode()) {
                variables.put(name, expressions.evaluate(declaration));
            }
        };
        scheduled.put(name, session.after(used.stream().map(scheduled::get).toList(), name, work));
    }

    /** The resources that an expression uses, directly or through variables. */
    private Set<String> resourcesBehind(JsonNode expression) {
        Set<String> resources = new HashSet<>();
        for (String name : Expressions.references(expression)) {
            resources.addAll(isResource(name) ? Set.of(name) : resourcesBehind(declaration(name)));
        }
        return resources;
    }

    private JsonNode lookup(PropertyPath path) {
        if (variables.containsKey(path.head())) {
            return path.tail().get(variables.get(path.head()));
        }
        ResourceState state = session.snapshot
                .find(path.head())
                .orElseThrow(() -> new IllegalArgumentException("The program has no " + path.head()))
                .state();
        boolean notCreated = state.id().isEmpty();
        if (path.tail().equals(PropertyPath.parse("id"))) {
            return notCreated ? Values.UNKNOWN : TextNode.valueOf(state.id());
        }
        JsonNode value = path.tail().get(state.outputs());
        return value.isMissingNode() && notCreated ? Values.UNKNOWN : value;
    }

    private JsonNode declaration(String name) {
        return program.path(isResource(name) ? "resources" : "variables").path(name);
    }

    private boolean isResource(String name) {
        return program.path("resources").has(name);
    }
}
