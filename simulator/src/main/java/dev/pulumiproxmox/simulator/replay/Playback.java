package dev.pulumiproxmox.simulator.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Json;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.http.Response;
import dev.pulumiproxmox.simulator.task.Upid;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Plays one recording on a fresh cluster.
 *
 * <p>A recording shows its pauses only in notes and in the start times of tasks, and does not show when pvestatd
 * reported. So a read that differs gets one more try, after a new report or after the running tasks have ended.
 */
final class Playback {
    private static final Pattern PAUSE = Pattern.compile("(\\d+) s (later|after)");
    private static final Pattern DAEMONS_STARTED = Pattern.compile("HA daemons were started\\D*(\\d+) s ago");
    private static final Pattern REPLICATION_JOB = Pattern.compile("job (\\d+)-\\d+ \\(target (\\w+).* by hand");
    private static final Duration REPORT_CYCLE = Duration.ofSeconds(10);
    private static final Duration TASK_STARTUP_TIME = Duration.ofSeconds(1);

    private final RecordedCluster cluster;
    private final Comparison comparison;
    /** Values that the server made up, and that later requests send back: the recorded one, and ours. */
    private final Map<String, String> generatedValues = new HashMap<>();

    private final List<Step> steps = new ArrayList<>();
    private Optional<Duration> clockOffset = Optional.empty();

    private record Step(ObjectNode line, ObjectNode answer) {}

    Playback(RecordedCluster cluster, List<ObjectNode> lines) throws IOException {
        this.cluster = cluster;
        this.comparison = new Comparison(
                lines.stream().map(line -> line.path("params")).toList().toString());
        for (int i = 0; i < lines.size(); ) {
            int end = i + 1;
            while (end < lines.size() && sentTogether(lines.get(i), lines.get(end))) {
                end++;
            }
            play(lines.subList(i, end));
            i = end;
        }
        steps.forEach(this::awaitTask);
    }

    /** For each line, how the answer differed. Identical requests that raced may have each other's answers. */
    List<Optional<String>> differences() {
        var unclaimed = new ArrayList<>(
                steps.stream().filter(step -> step.line().has("parallel")).toList());
        var differences = new ArrayList<Optional<String>>();
        for (Step step : steps) {
            Step answered = unclaimed.stream()
                    .filter(other -> sentTogether(step.line(), other.line())
                            && step.line().path("params").equals(other.line().path("params"))
                            && difference(step.line(), other.answer()).isEmpty())
                    .findFirst()
                    .orElse(step);
            boolean isFree = !step.line().has("parallel") || unclaimed.remove(answered);
            differences.add(
                    isFree
                            ? difference(step.line(), answered.answer())
                            : Optional.of("none of the parallel requests got this answer"));
        }
        return differences;
    }

    private void play(List<ObjectNode> together) throws IOException {
        followNote(together.get(0).path("note").asText());
        pauseBefore(together.get(0));
        var batch = new ArrayList<Step>();
        for (ObjectNode line : together) {
            cluster.followOrderIn(line.at("/task/log").toString());
            ObjectNode answer = send(line);
            if (line.path("method").asText().equals("GET")
                    && difference(line, answer).isPresent()) {
                if (line.path("path").asText().matches("/cluster/resources|/pools.*")) {
                    cluster.simulator.refreshResources();
                } else {
                    steps.forEach(this::awaitTask);
                }
                answer = send(line);
            }
            learnGeneratedValues(line.at("/body/data"), answer.at("/body/data"));
            batch.add(new Step(line, answer));
        }
        steps.addAll(batch);
        batch.stream().filter(step -> !step.line().has("nowait")).forEach(this::awaitTask);
    }

    /** Does what a note says was done on the nodes. */
    private void followNote(String note) {
        Simulator simulator = cluster.simulator;
        if (note.startsWith("no HA daemon runs")) {
            simulator.haDaemons(false);
        }
        DAEMONS_STARTED.matcher(note).results().forEach(started -> {
            simulator.refreshResources();
            simulator.haDaemons(true);
            simulator.skip(Duration.ofSeconds(Long.parseLong(started.group(1))));
        });
        REPLICATION_JOB
                .matcher(note)
                .results()
                .forEach(job -> simulator.replicate(Integer.parseInt(job.group(1)), job.group(2)));
    }

    private void pauseBefore(JsonNode line) {
        Simulator simulator = cluster.simulator;
        var note = PAUSE.matcher(line.path("note").asText());
        Duration pause = note.find() ? Duration.ofSeconds(Long.parseLong(note.group(1))) : RecordedCluster.LINE_TIME;
        boolean cancels = line.path("method").asText().equals("DELETE")
                && line.path("path").asText().contains("/tasks/");
        simulator.skip(cancels ? pause.plus(TASK_STARTUP_TIME) : pause);
        if (pause.compareTo(REPORT_CYCLE) >= 0) {
            simulator.refreshResources();
        }
        String upid = line.at("/body/data").asText();
        if (Upid.isOne(upid)) {
            Instant recorded = Instant.ofEpochSecond(Upid.parse(upid).started());
            clockOffset
                    .map(shift -> Duration.between(simulator.now(), recorded.plus(shift)))
                    .filter(behind -> !behind.isNegative())
                    .ifPresent(simulator::skip);
            clockOffset = Optional.of(Duration.between(recorded, simulator.now()));
        }
    }

    private ObjectNode send(ObjectNode line) throws IOException {
        ObjectNode request = line.deepCopy();
        String path = line.path("path").asText();
        for (var generated : generatedValues.entrySet()) {
            path = path.replace(generated.getKey(), generated.getValue())
                    .replace(Text.escape(generated.getKey()), Text.escape(generated.getValue()));
        }
        request.put("path", path);
        line.path("params").forEachEntry((name, value) -> {
            if (generatedValues.containsKey(value.asText())) {
                request.withObjectProperty("params").put(name, generatedValues.get(value.asText()));
            }
        });
        Response response = new RequestSender(cluster).send(request);
        ObjectNode answer =
                Json.MAPPER.createObjectNode().put("status", response.status()).put("reason", response.reason());
        answer.set("body", response.json());
        return answer;
    }

    private void learnGeneratedValues(JsonNode recorded, JsonNode ours) {
        if (Upid.isOne(recorded.asText())) {
            generatedValues.put(recorded.asText(), ours.asText());
        }
        if (recorded.isArray() && recorded.size() == ours.size()) {
            for (int i = 0; i < recorded.size(); i++) {
                if (recorded.path(i).path("type").asText().equals("vzdump")) {
                    generatedValues.put(
                            "/cluster/backup/" + recorded.path(i).path("id").asText(),
                            "/cluster/backup/" + ours.path(i).path("id").asText());
                }
            }
        }
        for (String key : List.of("digest", "ticket")) {
            if (recorded.has(key)) {
                generatedValues.put(recorded.path(key).asText(), ours.path(key).asText());
            }
        }
    }

    private void awaitTask(Step step) {
        String upid = step.answer().at("/body/data").asText();
        if (Upid.isOne(upid) && !step.answer().has("exitstatus")) {
            try {
                step.answer().put("exitstatus", cluster.simulator.admin().await(upid));
            } catch (ApiError failed) {
                step.answer().put("exitstatus", failed.reason());
            }
        }
    }

    private Optional<String> difference(ObjectNode line, JsonNode answer) {
        // The end of a task that nobody waited for may be missing from the recording.
        JsonNode exitStatus =
                line.has("nowait") && !line.has("task") ? answer.path("exitstatus") : line.at("/task/exitstatus");
        return comparison.difference(line.deepCopy().set("exitstatus", exitStatus), answer);
    }

    private static boolean sentTogether(JsonNode one, JsonNode other) {
        return one.has("parallel") && other.has("parallel") && one.path("note").equals(other.path("note"));
    }
}
