package dev.pulumiproxmox.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * A stack on an in-process model of Pulumi's engine, which drives the real provider over gRPC in milliseconds.
 * {@code EngineFidelityTest} holds it to the real CLI.
 */
public final class EngineStack extends Stack {
    private volatile Snapshot snapshot = new Snapshot();
    private volatile Session current;
    private volatile Snapshot previewed = new Snapshot();
    private Optional<String> providerId = Optional.empty();
    private boolean oldCli;
    Consumer<String> onCreated = resource -> {};

    public EngineStack(Map<String, String> environment) {
        super(environment);
    }

    @Override
    public Run run(String operation, String... arguments) {
        Flags flags = Flags.parse(arguments);
        if (operation.equals("up") && !flags.skipPreview()) {
            Run preview = run("preview", arguments);
            if (!preview.succeeded()) {
                return preview;
            }
        }
        Run run = inSession(operation.equals("preview"), flags, session -> {
            var steps = new Steps(session);
            if (flags.refresh() || operation.equals("refresh")) {
                steps.refreshAll();
            }
            switch (operation) {
                case "preview", "up" -> new Deployment(session, program, flags.replace()).run();
                case "destroy" -> steps.deleteAll(session.snapshot.entries());
                case "refresh" -> {}
                default -> throw new IllegalArgumentException("No such operation: " + operation);
            }
        });
        if (run.succeeded() && operation.matches("up|destroy") && resources().isEmpty()) {
            // A default provider leaves state with its last resource.
            providerId = Optional.empty();
        }
        return run;
    }

    /** The id of the default provider in state. A stack has none before its first {@code up}, or after a destroy. */
    public Optional<String> providerId() {
        return providerId;
    }

    /** A second stack with this one's program and state, as someone has who restores a copy of it. */
    public EngineStack copy() {
        var copy = new EngineStack(environment);
        copy.name = name;
        copy.config.putAll(config);
        copy.program = program.deepCopy();
        copy.snapshot = snapshot.copy();
        copy.providerId = providerId;
        return copy;
    }

    /** The next run makes a new default provider, as the engine does for a new version of the plugin. */
    public EngineStack upgradeProvider() {
        providerId = Optional.empty();
        return this;
    }

    /** From now on the engine tells no provider its id, and sends no Cancel after a run. */
    public EngineStack useOldCli() {
        oldCli = true;
        return this;
    }

    @Override
    public EngineStack renameStack(String newName) {
        name = newName;
        return this;
    }

    /** Each entry in state under a resource's name, those that wait to be deleted too, less those already deleted. */
    public List<ResourceState> states(String resource) {
        return snapshot.entries().stream()
                .filter(entry -> entry.declared().name().equals(resource)
                        && entry.status() != Snapshot.Status.PENDING_REPLACEMENT)
                .map(Snapshot.Entry::state)
                .toList();
    }

    @Override
    public Run importResource(String name, String type, String id) {
        var declared = new DeclaredResource(name, Values.object().put("type", "proxmox:" + type));
        return inSession(false, Flags.parse(), session -> {
            JsonNode inputs =
                    new Steps(session).adopt(declared, Set.of(), id).state().inputs();
            session.plugin.check(declared, inputs, inputs);
            resource(name, type, "");
            inputs.forEachEntry((key, value) -> set(name + "." + key, asExpression(value)));
        });
    }

    /** Calls a function of the provider, such as {@code getNodes}; its secrets are revealed. */
    public JsonNode invoke(String function, String argumentsYaml) {
        var caller = new EngineStack(environment);
        caller.config.putAll(config);
        ObjectNode call = caller.program.putObject("outputs").putObject("fn::invoke");
        call.put("function", "proxmox:" + function).set("arguments", Values.yaml(argumentsYaml));
        caller.up("--skip-preview");
        return caller.outputs();
    }

    /** Only checks the program's inputs, with every reference unknown. This needs no cluster. */
    public Run check() {
        var offline = new Expressions(path -> Values.UNKNOWN, (token, arguments) -> Values.UNKNOWN);
        return inSession(
                true, Flags.parse(), session -> program.path("resources").forEachEntry((name, declaration) -> {
                    var declared = new DeclaredResource(name, declaration);
                    session.plugin.check(declared, Values.object(), offline.evaluate(declared.properties()));
                }));
    }

    /** Takes an output out of state, as if a release that did not know it had written that. */
    public void forgetOutput(String path) {
        List<String> keys = List.of(path.split("\\.", -1));
        JsonNode holder = state(keys.get(0)).outputs();
        for (String key : keys.subList(1, keys.size() - 1)) {
            if (key.equals("__memory") && Values.open(holder.path(key)).isTextual()) {
                // Older state holds it as an object.
                ((ObjectNode) holder.path(key))
                        .set(
                                "value",
                                Values.unpack(Values.open(holder.path(key)).asText()));
            }
            holder = Values.open(holder.path(key));
        }
        Objects.requireNonNull(((ObjectNode) holder).remove(keys.get(keys.size() - 1)), path);
    }

    /** The outputs that the last preview gave a resource, with secrets revealed. */
    public JsonNode forecast(String resource) {
        return Values.reveal(previewed.find(resource).orElseThrow().state().outputs());
    }

    @Override
    public void cancel() {
        current.cancel();
    }

    @Override
    void kill() {
        // The run goes on writing to a snapshot that nobody reads.
        snapshot = snapshot.copy();
        current.kill();
    }

    @Override
    public Optional<ResourceState> find(String resource) {
        return snapshot.find(resource).map(Snapshot.Entry::state);
    }

    @Override
    public List<String> resources() {
        return snapshot.entries().stream().map(entry -> entry.declared().name()).toList();
    }

    @Override
    public String storedState() {
        return snapshot.entries().stream()
                .map(entry ->
                        Values.redact(Values.JSON.valueToTree(entry.state())).toString())
                .collect(Collectors.joining("\n"));
    }

    @Override
    public JsonNode outputs() {
        return Values.reveal(snapshot.outputs());
    }

    private Run inSession(boolean preview, Flags flags, Consumer<Session> work) {
        if (!preview && providerId.isEmpty()) {
            providerId = Optional.of(UUID.randomUUID().toString());
        }
        var setup = new Session.Setup(name, Map.copyOf(environment), providerConfig(), oldCli, onCreated);
        String id = providerId.orElse(Values.UNKNOWN.asText());
        try (var session = new Session(setup, id, preview ? snapshot.copy() : snapshot, preview, flags.parallel())) {
            current = session;
            previewed = preview ? session.snapshot : previewed;
            session.attempt("", () -> work.accept(session));
            session.finish();
            snapshot = snapshot.copy();
            return session.result();
        }
    }

    /** A default provider gets every value as text: JSON, where it is not a string. */
    private JsonNode providerConfig() {
        ObjectNode values = Values.object();
        config.forEach((key, written) -> {
            JsonNode value = written.has("fn::secret") ? written.get("fn::secret") : written;
            JsonNode text = value.isTextual() ? value : TextNode.valueOf(value.toString());
            values.set(key, written.has("fn::secret") ? Values.secret(text) : text);
        });
        return values;
    }

    private static JsonNode asExpression(JsonNode value) {
        if (Values.isSecret(value)) {
            return Values.object().set("fn::secret", asExpression(Values.open(value)));
        }
        return value.isTextual()
                ? TextNode.valueOf(value.asText().replace("$", "$$"))
                : Values.mapChildren(value, EngineStack::asExpression);
    }
}
