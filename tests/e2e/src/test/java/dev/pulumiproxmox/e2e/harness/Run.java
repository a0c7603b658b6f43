package dev.pulumiproxmox.e2e.harness;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What one preview, up, refresh, destroy or import did and said. Of an up, it covers the last phase that ran. */
public record Run(boolean succeeded, List<Step> steps, List<Message> messages) {
    /**
     * One step of the engine.
     *
     * @param op Pulumi's word: same, create, update, delete, import, replace, create-replacement or delete-replaced
     * @param diff from property path to add, update or delete, with {@code -replace} appended where it replaces
     */
    public record Step(String op, String resource, Map<String, String> diff) {}

    /** A diagnostic. Its severity is error, warning, info, or progress for an ephemeral line. */
    public record Message(String severity, String resource, String text) {}

    /** The steps that change something, in order, each like {@code "update vm"}. */
    public List<String> changes() {
        return steps.stream()
                .filter(step -> !step.op().equals("same"))
                .map(step -> step.op() + " " + step.resource())
                .toList();
    }

    public String op(String resource) {
        return step(resource).op();
    }

    public Map<String, String> diff(String resource) {
        return step(resource).diff();
    }

    /** One error a line. */
    public String errors() {
        return lines("error");
    }

    public String warnings() {
        return lines("warning");
    }

    public String infos() {
        return lines("info");
    }

    public String progress() {
        return lines("progress");
    }

    /** A replacement has three steps, and an import may have two: this is the one that sums them up. */
    private Step step(String resource) {
        return steps.stream()
                .filter(step -> step.resource().equals(resource))
                .reduce((first, second) -> first.op().equals("replace") ? first : second)
                .orElseThrow(() -> new AssertionError("No step for " + resource + " in " + this));
    }

    private String lines(String severity) {
        return messages.stream()
                .filter(message -> message.severity().equals(severity))
                .map(Message::text)
                .collect(Collectors.joining("\n"));
    }
}
