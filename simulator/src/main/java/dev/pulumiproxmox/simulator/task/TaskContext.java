package dev.pulumiproxmox.simulator.task;

import java.time.Duration;
import java.util.function.DoubleFunction;

/** The task that code runs in, or the request itself when there is none. */
public interface TaskContext {
    /** A synchronous request: it has no log and takes no time. */
    TaskContext REQUEST = new TaskContext() {};

    default void log(String line) {}

    default void warn(String warning) {}

    default boolean isInterrupted() {
        return false;
    }

    /**
     * Marks the point at which Proxmox's work takes time or can fail. The first call in a task spends the time and
     * applies the faults that were asked for.
     *
     * @param atLeast time that a bandwidth limit imposes
     * @param progress makes a log line from the share that is done; an empty line is left out
     */
    default void simulateWork(Duration atLeast, DoubleFunction<String> progress) {}

    default void simulateWork() {
        simulateWork(Duration.ZERO, done -> "");
    }
}
