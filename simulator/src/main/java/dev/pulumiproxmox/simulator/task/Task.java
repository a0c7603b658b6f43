package dev.pulumiproxmox.simulator.task;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Timeline;
import dev.pulumiproxmox.simulator.fault.TaskFault;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** A background worker with its log. */
public final class Task implements TaskContext {
    private static final int PROGRESS_STEPS = 10;

    private final Upid upid;
    private final Timeline timeline;
    private final List<String> log = new ArrayList<>();

    /** The time and the faults that the first {@link #simulateWork} applies; null after it. */
    private TaskFault.@Nullable Outcome plannedOutcome;

    private @Nullable String exitStatus;
    private int warnings;
    private final Instant began;
    private Instant ended;
    private boolean interrupted;

    Task(Upid upid, Timeline timeline, TaskFault.Outcome outcome) {
        this.upid = upid;
        this.timeline = timeline;
        this.plannedOutcome = outcome;
        this.began = Instant.ofEpochMilli(timeline.millis());
        this.ended = began;
    }

    public Upid upid() {
        return upid;
    }

    public List<String> lines() {
        return log;
    }

    /** Null while it runs. */
    public @Nullable String exitStatus() {
        return exitStatus;
    }

    public boolean isRunning() {
        return exitStatus == null;
    }

    public boolean failed() {
        return exitStatus != null && !exitStatus.equals("OK") && !exitStatus.startsWith("WARNINGS");
    }

    public Instant began() {
        return began;
    }

    public Instant ended() {
        return ended;
    }

    /** Asks it to stop, and waits a little for that. */
    public void interrupt() {
        interrupted = true;
        timeline.changed();
        awaitEnd(Duration.ofSeconds(5));
    }

    public boolean awaitEnd(Duration timeout) {
        return timeline.await(() -> !isRunning(), timeout);
    }

    public void sleep(Duration duration) {
        timeline.await(this::isInterrupted, duration);
        ApiError.failIf(isInterrupted(), "received interrupt");
    }

    @Override
    public boolean isInterrupted() {
        return interrupted || Thread.currentThread().isInterrupted();
    }

    @Override
    public void log(String line) {
        log.add(line);
    }

    @Override
    public void warn(String warning) {
        warnings++;
        log("WARN: " + warning);
    }

    @Override
    public void simulateWork(Duration atLeast, DoubleFunction<String> progress) {
        var outcome = Optional.ofNullable(plannedOutcome);
        plannedOutcome = null;
        Duration time = Collections.max(
                List.of(atLeast, outcome.map(TaskFault.Outcome::time).orElse(Duration.ZERO)));
        int steps = time.isZero() ? 1 : PROGRESS_STEPS;
        for (int step = 0; step < steps; step++) {
            logProgress(progress.apply((double) step / steps));
            sleep(time.dividedBy(steps));
        }
        outcome.map(TaskFault.Outcome::failure).ifPresent(reason -> {
            throw ApiError.failure(reason);
        });
        outcome.map(TaskFault.Outcome::warning).ifPresent(this::warn);
        logProgress(progress.apply(1));
    }

    void run(Consumer<Task> body) {
        try {
            body.accept(this);
            simulateWork();
            exitStatus = warnings == 0 ? "OK" : "WARNINGS: " + warnings;
            log("TASK " + exitStatus);
        } catch (ApiError e) {
            fail(e.describe());
        } catch (RuntimeException e) {
            fail("internal error of the simulator: " + e);
        }
        ended = Instant.ofEpochMilli(timeline.millis());
        timeline.changed();
    }

    private void fail(String reason) {
        exitStatus = reason.replace('\n', ' ');
        log("TASK ERROR: " + exitStatus);
    }

    private void logProgress(String line) {
        if (!line.isEmpty()) {
            log(line);
        }
    }
}
