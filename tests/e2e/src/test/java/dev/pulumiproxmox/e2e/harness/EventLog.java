package dev.pulumiproxmox.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads what the CLI writes with {@code --event-log}. */
final class EventLog {
    private EventLog() {}

    static Run read(List<String> lines, Command.Result result) {
        List<Run.Step> steps = new ArrayList<>();
        List<Run.Message> messages = new ArrayList<>();
        // A killed run may leave half a line.
        for (JsonNode event : lines.stream()
                .filter(line -> line.endsWith("}"))
                .map(Values::json)
                .toList()) {
            JsonNode started = event.at("/resourcePreEvent/metadata");
            JsonNode finished = event.at("/resOutputsEvent/metadata");
            if (isOurs(started)) {
                steps.add(step(started));
            } else if (isOurs(finished)) {
                // Only its end tells what a refresh found.
                Run.Step outcome = step(finished).op().equals("refresh")
                        ? new Run.Step("same", name(finished), Map.of())
                        : step(finished);
                steps.replaceAll(step ->
                        step.op().equals("refresh") && step.resource().equals(outcome.resource()) ? outcome : step);
            } else if (event.has("diagnosticEvent")) {
                messages.add(message(event.get("diagnosticEvent")));
            }
        }
        steps.replaceAll(step -> step.op().equals("refresh") ? new Run.Step("same", step.resource(), Map.of()) : step);
        boolean succeeded = result.exitCode() == 0;
        if (!succeeded && messages.stream().noneMatch(each -> each.severity().equals("error"))) {
            messages.add(new Run.Message("error", "", result.output()));
        }
        return new Run(succeeded, steps, messages);
    }

    static String name(JsonNode resource) {
        return resource.path("urn").asText().replaceFirst(".*::", "");
    }

    static boolean isOurs(JsonNode resource) {
        return resource.path("type").asText().startsWith("proxmox:");
    }

    private static Run.Step step(JsonNode metadata) {
        Map<String, String> diff = new TreeMap<>();
        metadata.path("detailedDiff")
                .forEachEntry(
                        (path, change) -> diff.put(path, change.path("diffKind").asText()));
        return new Run.Step(metadata.path("op").asText(), name(metadata), diff);
    }

    private static Run.Message message(JsonNode diagnostic) {
        String severity = diagnostic.path("severity").asText().replace("#err", "");
        return new Run.Message(
                diagnostic.path("ephemeral").asBoolean() ? "progress" : severity,
                name(diagnostic),
                diagnostic
                        .path("message")
                        .asText()
                        .replaceAll("<\\{%.*?%}>", "")
                        .strip());
    }
}
