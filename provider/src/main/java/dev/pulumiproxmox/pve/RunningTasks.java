package dev.pulumiproxmox.pve;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The tasks that this run follows on one node. Where they are many, one list shows the end of any of them sooner, and
 * with fewer requests, than a poll of each. It is only a hint: how a task ended is always asked of the task.
 */
final class RunningTasks {
    private static final int CROWD = 4;

    /** The list is read half as often as the tasks would be polled together, but no more often than for this many. */
    private static final int MOST_COUNTED = 16;

    /** A task that is polled more seldom than this costs less by itself. */
    private static final Duration LONGEST_POLL = Duration.ofSeconds(1);

    private static final long SHORTEST_INTERVAL_NANOS = Duration.ofMillis(25).toNanos();

    private record Listing(long askedAt, Set<String> upids) {}

    private final Set<TaskId> followed = ConcurrentHashMap.newKeySet();
    private final SharedRead<Listing> listing;

    RunningTasks(PveApi api, String node) {
        ApiRequest request = PveApi.activeTasks(node);
        listing = new SharedRead<>(
                "Proxmox to " + request.purpose(),
                context -> new Listing(
                        System.nanoTime(),
                        api.get(context, request)
                                .valueStream()
                                .map(entry -> entry.path("upid").asText())
                                .collect(Collectors.toSet())));
    }

    void add(TaskId task) {
        followed.add(task);
    }

    void remove(TaskId task) {
        followed.remove(task);
    }

    /** Whether the list costs fewer requests than polling at this interval. */
    boolean beats(Duration poll) {
        return followed.size() >= CROWD && poll.compareTo(LONGEST_POLL) <= 0;
    }

    /**
     * Waits until the list lacks a task that has just been seen running, or cannot be read.
     *
     * @param poll how long the task would wait for a poll of its own
     * @return false if it was still listed after {@code longest}
     */
    boolean awaitAbsence(CallContext context, TaskId task, Duration poll, Duration longest, Consumer<Duration> pause) {
        long start = System.nanoTime();
        long interval = Math.max(SHORTEST_INTERVAL_NANOS, 2 * poll.toNanos() / Math.min(followed.size(), MOST_COUNTED));
        try {
            Listing last = listing.get(context);
            while (last.askedAt - start < 0 || last.upids.contains(task.upid())) {
                if (System.nanoTime() - start > longest.toNanos()) return false;
                // Counted from the shared answer, so that all who wait wake together, and one of them asks.
                pause.accept(Duration.ofNanos(Math.max(0, last.askedAt + interval - System.nanoTime())));
                last = listing.newerThan(last, context);
            }
        } catch (PveException.Refused | PveException.Unreachable unlisted) {
            // The task's own poll knows what to make of a node in trouble.
        }
        return true;
    }
}
