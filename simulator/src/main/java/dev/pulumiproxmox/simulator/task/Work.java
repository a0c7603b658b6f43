package dev.pulumiproxmox.simulator.task;

import java.time.Duration;
import java.util.function.DoubleFunction;

/** The task that code runs in, or the request itself when there is none. */
public interface Work {
    /** A synchronous request: it has no log and takes no time. */
    Work REQUEST = new Work() {};

    default void log(String line) {}

    default void warn(String warning) {}

    default boolean isInterrupted() {
        return false;
    }

    /**
     * Marks the place where the real work takes its time or goes wrong. The first call in a task spends the time and
     * applies the faults that were asked for.
     *
     * @param atLeast time that a bandwidth limit imposes
     * @param progress makes a log line from the share that is done; an empty line is left out
     */
    default void labour(Duration atLeast, DoubleFunction<String> progress) {}

    default void labour() {
        labour(Duration.ZERO, done -> "");
    }
}
