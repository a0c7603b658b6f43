package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Timeline;
import dev.pulumiproxmox.simulator.task.Task;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** The log of a migration, whose lines begin with the time. */
public record MigrationLog(Timeline timeline, Task task) {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss").withZone(ZoneOffset.UTC);

    public void add(String line) {
        task.log(stamped(line));
    }

    public void finished() {
        add("migration finished successfully " + duration());
    }

    /** Logs the cause, and returns the error that the task ends with. */
    public ApiError aborted(ApiError cause) {
        add("ERROR: " + cause.describe());
        add("aborting phase 1 - cleanup resources");
        add("ERROR: migration aborted " + duration() + ": " + cause.describe());
        return ApiError.failure("migration aborted");
    }

    String stamped(String line) {
        return line.isEmpty() ? line : STAMP.format(Instant.ofEpochMilli(timeline.millis())) + " " + line;
    }

    private String duration() {
        long seconds = timeline.seconds() - task.began().getEpochSecond();
        return "(duration %02d:%02d:%02d)".formatted(seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
}
