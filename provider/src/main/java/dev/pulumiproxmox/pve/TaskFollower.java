package dev.pulumiproxmox.pve;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;

/** Follows one task to its end. */
final class TaskFollower {
    private static final long SHORTEST_PAUSE_MILLIS = 60;
    private static final long LONGEST_PAUSE_MILLIS = 2_000;
    /** Only a task that takes longer is worth the requests for its log. */
    private static final long LOG_INTERVAL_MILLIS = 2_500;
    /** The task keeps running while its node is unreachable, so wait long enough for the API daemon to restart. */
    private static final Duration LONGEST_OUTAGE = Duration.ofSeconds(45);

    private static final int LOG_PAGE = 2_000;

    private final PveApi api;
    private final CallContext context;
    private final TaskId task;
    private final String purpose;
    private final TaskLog log = new TaskLog();
    private final long start = System.nanoTime();
    private int linesRead;

    TaskFollower(PveApi api, CallContext context, TaskId task, String purpose) {
        this.api = api;
        this.context = context;
        this.task = task;
        this.purpose = purpose;
    }

    void awaitSuccess() {
        String exitStatus = awaitEnd();
        // On Proxmox 8, only the log tells that a destroyed VM has left a disk behind.
        if (exitStatus.equals("OK") && !(task.type().equals("qmdestroy") && api.mayBeProxmox8(context))) return;
        if (exitStatus.equals("OK") || exitStatus.startsWith("WARNINGS")) {
            readLog();
            if (log.warnings().isEmpty() && !exitStatus.equals("OK")) {
                context.warn(purpose + ": Proxmox logged warnings in task " + task.upid());
            }
            log.warnings().forEach(warning -> context.warn(purpose + ": " + warning));
            return;
        }
        if (TaskLog.needsExplaining(exitStatus)) readLog();
        throw new PveException.TaskFailed(purpose, task, log.reason(exitStatus));
    }

    /** Returns the exit status. */
    String awaitEnd() {
        RunningTasks running = api.runningTasks(task.node());
        running.add(task);
        try {
            return pollUntilEnd(running);
        } finally {
            running.remove(task);
        }
    }

    private String pollUntilEnd(RunningTasks running) {
        long lastReport = 0;
        // If a task is still running although it is not in the list, it is polled by itself from then on.
        boolean unlisted = false;
        while (true) {
            JsonNode status = status();
            if (status.path("status").asText().equals("stopped")) {
                return status.path("exitstatus").asText();
            }
            if (elapsedMillis() - lastReport >= LOG_INTERVAL_MILLIS) {
                lastReport = elapsedMillis();
                readLog();
                context.progress("%s: %s (task %s on %s, %ds)"
                        .formatted(
                                purpose,
                                log.percentage().orElse("running"),
                                task.type(),
                                task.node(),
                                lastReport / 1000));
            }
            // Poll at a tenth of the elapsed time, so that we notice the end at most 10% late however long the task
            // takes.
            Duration poll = Duration.ofMillis(
                    Math.max(SHORTEST_PAUSE_MILLIS, Math.min(elapsedMillis() / 10, LONGEST_PAUSE_MILLIS)));
            if (running.isCheaperThan(poll) && !unlisted) {
                unlisted =
                        running.awaitAbsence(context, task, poll, Duration.ofMillis(LOG_INTERVAL_MILLIS), this::pause);
            } else {
                pause(poll);
            }
        }
    }

    private JsonNode status() {
        Retry retry = Retry.within(LONGEST_OUTAGE, Backoff.linear(100), context);
        while (true) {
            try {
                return api.get(context, ApiRequest.get(purpose, task.path("status")));
            } catch (PveException.Unreachable | PveException.Refused e) {
                boolean hopeless =
                        e instanceof PveException.Refused refused && (refused.status() < 500 || retry.attempt() > 4);
                if (hopeless || retry.isLast()) {
                    throw new PveException.OutcomeUnknown(purpose, "following task " + task.upid() + ": " + e.reason());
                }
                context.progress(purpose + ": waiting for node " + task.node() + " to answer again");
                retry.pause(waitingFor());
            }
        }
    }

    /** The log only adds detail, so a failure to read it must not hide the task's own outcome. */
    private void readLog() {
        try {
            JsonNode lines;
            do {
                lines = api.get(
                        context,
                        ApiRequest.get(purpose, task.path("log"))
                                .with("start", linesRead)
                                .with("limit", LOG_PAGE));
                if (lines.path(0).path("t").asText().equals("no content")) return;
                lines.forEach(line -> log.add(line.path("t").asText()));
                linesRead += lines.size();
            } while (lines.size() == LOG_PAGE);
        } catch (PveException.Unreachable | PveException.Refused e) {
            context.progress(purpose + ": the task's log cannot be read");
        }
    }

    private void pause(Duration duration) {
        context.pause(duration, waitingFor());
    }

    private String waitingFor() {
        return "Proxmox to " + purpose + " (task " + task.upid() + ")";
    }

    private long elapsedMillis() {
        return (System.nanoTime() - start) / 1_000_000;
    }
}
