package dev.pulumiproxmox.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;

/** A stack on the real Pulumi CLI, with a state backend of its own. An operation takes seconds. */
public final class CliStack extends Stack {
    private final Path home;
    private final Path directory;
    private final Map<String, JsonNode> savedConfig = new HashMap<>();
    private boolean initialised;
    private boolean ownProgram;
    private String printed = "";
    private Optional<JsonNode> exported = Optional.empty();
    private volatile Command current;

    /** @param home an empty folder */
    public CliStack(Path home, Map<String, String> cluster) {
        super(Project.tools());
        this.home = home;
        directory = home.resolve("program");
        environment.putAll(cluster);
        environment.put("PULUMI_BACKEND_URL", "file://" + home);
        environment.put("PULUMI_CONFIG_PASSPHRASE", "test");
        // This unlocks --event-log.
        environment.put("PULUMI_DEBUG_COMMANDS", "true");
        io(() -> Files.createDirectories(directory));
    }

    /** The program's folder, where its relative paths start. */
    public Path directory() {
        return directory;
    }

    /** Takes a copy of a Pulumi project, in any language, as the program. */
    public CliStack project(Path source) {
        Command.run(home, Map.of(), "cp", "-R", source + "/.", directory.toString());
        ownProgram = true;
        return this;
    }

    /** Runs any {@code pulumi} command on this stack. It must succeed; returns its standard output. */
    public String pulumi(String... arguments) {
        prepare();
        exported = Optional.empty();
        return direct(arguments);
    }

    /** Runs a shell script in this stack's folder and environment, whatever comes of it. */
    public Command.Result shell(String script) {
        prepare();
        exported = Optional.empty();
        return new Command(directory, environment, List.of("bash", "-ec", script)).await();
    }

    /** All that the last operation printed, as a user sees it. */
    public String printed() {
        return printed;
    }

    @Override
    public Run run(String operation, String... flags) {
        List<String> arguments = new ArrayList<>(List.of(operation));
        switch (operation) {
            case "preview" -> arguments.add("--diff");
            case "up" -> arguments.add("--yes");
            default -> arguments.addAll(List.of("--yes", "--skip-preview"));
        }
        Stream.of(flags)
                .map(flag -> flag.replaceFirst("^--(replace|target)=", "$0**::"))
                .forEach(arguments::add);
        return operate(arguments);
    }

    @Override
    public Run importResource(String name, String type, String id) {
        Path code = home.resolve("imported.yaml");
        Run run = operate(
                List.of("import", "proxmox:index:" + type, name, id, "--yes", "--protect=false", "--out=" + code));
        if (run.succeeded()) {
            JsonNode generated = PrintedYaml.read(io(() -> Files.readString(code)));
            program.withObjectProperty("resources").setAll((ObjectNode) generated.get("resources"));
        }
        return run;
    }

    @Override
    public CliStack renameStack(String newName) {
        if (initialised) {
            pulumi("stack", "rename", newName);
            environment.put("PULUMI_STACK", newName);
        }
        name = newName;
        return this;
    }

    @Override
    public void cancel() {
        current.interrupt();
    }

    @Override
    void kill() {
        current.kill();
    }

    /** Removes the lock that the run left on the state. */
    @Override
    void recover() {
        direct("cancel", "--yes");
    }

    @Override
    public Optional<ResourceState> find(String resource) {
        return ours().filter(each -> EventLog.name(each).equals(resource)
                        && !each.path("delete").asBoolean())
                .findFirst()
                .map(each -> new ResourceState(
                        each.path("id").asText(),
                        toWireForm(each.path("inputs")),
                        toWireForm(each.path("outputs")),
                        each.path("initErrors")
                                .valueStream()
                                .map(JsonNode::asText)
                                .toList()));
    }

    @Override
    public List<String> resources() {
        return ours().map(EventLog::name).toList();
    }

    @Override
    public String storedState() {
        return direct("stack", "export");
    }

    @Override
    public JsonNode outputs() {
        // A Go program registers its stack in the background, so a provider can come before it in state.
        JsonNode root = exported()
                .valueStream()
                .filter(resource -> resource.path("type").asText().equals("pulumi:pulumi:Stack"))
                .findFirst()
                .orElse(MissingNode.getInstance());
        return Values.reveal(toWireForm(root.path("outputs")));
    }

    private Run operate(List<String> arguments) {
        prepare();
        exported = Optional.empty();
        Path events = io(() -> Files.createTempFile(home, "events", ".json"));
        current = new Command(
                directory, environment, words(Stream.concat(arguments.stream(), Stream.of("--event-log=" + events))));
        Command.Result result = current.await();
        printed = result.output();
        return EventLog.read(io(() -> Files.readAllLines(events)), result);
    }

    /** Brings the program and the configuration on disk up to date. */
    private void prepare() {
        if (!ownProgram) {
            ObjectNode project = program.deepCopy().put("name", PROJECT).put("runtime", "yaml");
            String text = new Yaml().dump(Values.JSON.convertValue(project, Map.class));
            io(() -> Files.writeString(directory.resolve("Pulumi.yaml"), text));
        }
        if (!initialised) {
            direct("stack", "init", name);
            environment.put("PULUMI_STACK", name);
            initialised = true;
        }
        savedConfig.keySet().stream()
                .filter(key -> !config.containsKey(key))
                .forEach(key -> direct("config", "rm", "proxmox:" + key));
        config.forEach((key, written) -> {
            if (!written.equals(savedConfig.get(key))) {
                boolean secret = written.has("fn::secret");
                JsonNode value = secret ? written.get("fn::secret") : written;
                String text = value.isValueNode() ? value.asText() : value.toString();
                direct("config", "set", secret ? "--secret" : "--plaintext", "proxmox:" + key, "--", text);
            }
        });
        savedConfig.clear();
        savedConfig.putAll(config);
    }

    private Stream<JsonNode> ours() {
        return exported().valueStream().filter(EventLog::isOurs);
    }

    private JsonNode exported() {
        if (exported.isEmpty()) {
            exported = Optional.of(
                    Values.json(direct("stack", "export", "--show-secrets")).at("/deployment/resources"));
        }
        return exported.get();
    }

    private String direct(String... arguments) {
        return Command.run(directory, environment, words(Stream.of(arguments)).toArray(String[]::new))
                .stdout();
    }

    /** {@code env} looks the CLI up on this stack's PATH, where Java would use its own. */
    private static List<String> words(Stream<String> arguments) {
        return Stream.concat(Stream.of("/usr/bin/env", "pulumi", "--non-interactive", "--color=never"), arguments)
                .toList();
    }

    private static JsonNode toWireForm(JsonNode stored) {
        return Values.isSecret(stored)
                ? Values.secret(Values.json(stored.path("plaintext").asText()))
                : Values.mapChildren(stored, CliStack::toWireForm);
    }

    private interface FileAction<T> {
        T run() throws IOException;
    }

    private static <T> T io(FileAction<T> action) {
        try {
            return action.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
