package dev.pulumiproxmox.e2e.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A Pulumi stack with its program. Operations take the CLI's flags: {@code --refresh}, {@code --skip-preview},
 * {@code --parallel=N} and {@code --replace=NAME}. A path starts with a resource's name: {@code vm.memory.sizeMb}.
 */
public abstract class Stack {
    static final String PROJECT = "e2e";

    String name = "test";
    final Map<String, String> environment;
    final Map<String, JsonNode> config = new LinkedHashMap<>();
    ObjectNode program = Values.object();

    Stack(Map<String, String> environment) {
        this.environment = new HashMap<>(environment);
    }

    /** A whole Pulumi YAML program, or only what stands under its {@code resources}. */
    public Stack program(String yaml) {
        return program(Values.yaml(yaml));
    }

    public Stack program(Map<String, ?> document) {
        return program(Values.JSON.<JsonNode>valueToTree(document));
    }

    public Stack program(JsonNode document) {
        boolean whole = document.has("resources") || document.has("variables");
        program = whole ? document.deepCopy() : Values.object().set("resources", document.deepCopy());
        return this;
    }

    /** The program as it is now. Later edits show in it. */
    public JsonNode program() {
        return program;
    }

    /** Adds a resource to the program, or redefines it: {@code resource("vm", "VirtualMachine", "cpu: {cores: 2}")}. */
    public Stack resource(String name, String type, String propertiesYaml) {
        ObjectNode resource = program.withObjectProperty("resources").putObject(name);
        resource.put("type", "proxmox:" + type);
        resource.set("properties", propertiesYaml.isBlank() ? Values.object() : Values.yaml(propertiesYaml));
        return this;
    }

    /** Sets one property in the program, to text, a number, a list, a map, {@link #secret} or {@link Values#yaml}. */
    public Stack set(String path, Object value) {
        PropertyPath parsed = PropertyPath.parse(path);
        parsed.tail().set(declared(parsed.head()).withObjectProperty("properties"), Values.JSON.valueToTree(value));
        return this;
    }

    /** Takes a property, or a whole resource, out of the program. */
    public Stack remove(String path) {
        PropertyPath parsed = PropertyPath.parse(path);
        boolean removed = parsed.keys().size() == 1
                ? parsed.remove(program.path("resources"))
                : parsed.tail().remove(declared(parsed.head()).path("properties"));
        assertThat(removed).as("the program has %s", path).isTrue();
        return this;
    }

    /** Gives a resource another name, here and where others use it, with an alias to the old one. */
    public Stack rename(String resource, String newName) {
        String urn = new DeclaredResource(resource, declared(resource)).urn(name);
        declared(resource)
                .withObjectProperty("options")
                .withArrayProperty("aliases")
                .add(urn);
        ObjectNode resources = program.withObjectProperty("resources");
        resources.set(newName, resources.remove(resource));
        String reference = "\\$\\{" + Pattern.quote(resource) + "(?=[.}])";
        return program(Values.json(program.toString().replaceAll(reference, "\\${" + newName)));
    }

    /** {@code pulumi stack rename}: every URN changes, and the state stays. A stack starts as {@code test}. */
    public abstract Stack renameStack(String newName);

    /** Sets a resource option, such as {@code ignoreChanges}; null removes it. */
    public Stack option(String resource, String option, Object value) {
        ObjectNode options = declared(resource).withObjectProperty("options");
        if (value == null) {
            options.remove(option);
        } else {
            options.set(option, Values.JSON.valueToTree(value));
        }
        return this;
    }

    /** Sets {@code proxmox:KEY} in the stack's configuration; null removes it. */
    public Stack config(String key, Object value) {
        config.compute(key, (unused, old) -> value == null ? null : Values.JSON.valueToTree(value));
        return this;
    }

    /** Sets a variable of the provider's environment; null removes it. */
    public Stack env(String name, String value) {
        environment.compute(name, (unused, old) -> value);
        return this;
    }

    /** Marks a value for {@link #set} or {@link #config} as secret. */
    public static Map<String, Object> secret(Object value) {
        return Map.of("fn::secret", value);
    }

    public Run preview(String... flags) {
        return expect(true, run("preview", flags));
    }

    public Run up(String... flags) {
        return expect(true, run("up", flags));
    }

    public Run refresh(String... flags) {
        return expect(true, run("refresh", flags));
    }

    public Run destroy(String... flags) {
        return expect(true, run("destroy", flags));
    }

    public Run failingPreview(String... flags) {
        return expect(false, run("preview", flags));
    }

    public Run failingUp(String... flags) {
        return expect(false, run("up", flags));
    }

    /** Runs preview, up, refresh or destroy, whatever comes of it. */
    public abstract Run run(String operation, String... flags);

    /** {@code pulumi import}, whatever comes of it. On success the code that it prints joins the program. */
    public abstract Run importResource(String name, String type, String id);

    /** Ctrl-C for the run in progress. Call it from another thread. */
    public abstract void cancel();

    /** Ends the run in progress so that nothing more reaches its state. See {@link Kills}. */
    abstract void kill();

    /** Does what a user must do after a kill, before the next run. */
    void recover() {}

    public void assertSettled() {
        assertNoChange("the preview");
        refresh();
        assertNoChange("the preview after a refresh");
    }

    /** The resource of this name, unless it is only waiting to be deleted. */
    public abstract Optional<ResourceState> find(String resource);

    /** The names in state. One that waits to be deleted after a replacement appears twice. */
    public abstract List<String> resources();

    /** The whole state as stored, with secrets unreadable. */
    public abstract String storedState();

    /** The program's own outputs, with secrets revealed. */
    public abstract JsonNode outputs();

    public ResourceState state(String resource) {
        return find(resource).orElseThrow(() -> new AssertionError(resource + " is not in state"));
    }

    /** An output as plain maps, lists and scalars, with secrets revealed; null if absent. */
    public Object output(String path) {
        JsonNode value = Values.reveal(outputNode(path));
        return value.isMissingNode() ? null : Values.JSON.convertValue(value, Object.class);
    }

    public String text(String path) {
        return (String) output(path);
    }

    public int number(String path) {
        return (Integer) output(path);
    }

    public boolean isSecret(String path) {
        return Values.isSecret(outputNode(path));
    }

    private JsonNode outputNode(String path) {
        PropertyPath parsed = PropertyPath.parse(path);
        return parsed.tail().get(state(parsed.head()).outputs());
    }

    private ObjectNode declared(String resource) {
        assertThat(program.path("resources").has(resource))
                .as("the program has %s", resource)
                .isTrue();
        return (ObjectNode) program.path("resources").path(resource);
    }

    private void assertNoChange(String what) {
        assertThat(preview().steps())
                .as(what)
                .filteredOn(step -> !step.op().equals("same"))
                .isEmpty();
    }

    private static Run expect(boolean success, Run run) {
        if (run.succeeded() != success) {
            throw new AssertionError(success ? "The run failed:\n" + run.errors() : "The run succeeded: " + run);
        }
        return run;
    }
}
