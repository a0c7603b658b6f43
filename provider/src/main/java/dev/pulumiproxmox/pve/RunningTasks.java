package dev.pulumiproxmox.pve;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The tasks that this run follows on one node. When there are many, one list of running tasks shows that a task has
 * ended sooner, and with fewer requests, than polling each task. The list is only a hint: the result always comes from
 * the task's own status.
 */
final class RunningTasks {
    private static final int CROWD = 4;

    /**
     * The list is read half as often as all the tasks together would be polled. Tasks beyond this number do not count.
     */
    private static final int MOST_COUNTED = 16;

    /** A task that is polled at longer intervals than this is cheaper to poll by itself. */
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
    boolean isCheaperThan(Duration poll) {
        return followed.size() >= CROWD && poll.compareTo(LONGEST_POLL) <= 0;
    }

    /**
     * Waits until a task that has just been seen running is no longer in the list, or the list cannot be read.
     *
     * @param poll the interval at which the task would be polled by itself
     * @return false if it was still listed after {@code longest}
     */
    boolean awaitAbsence(CallContext context, TaskId task, Duration poll, Duration longest, Consumer<Duration> pause) {
        long start = System.nanoTime();
        long interval = Math.max(SHORTEST_INTERVAL_NANOS, 2 * poll.toNanos() / Math.min(followed.size(), MOST_COUNTED));
        try {
            Listing last = listing.get(context);
            while (last.askedAt - start < 0 || last.upids.contains(task.upid())) {
                if (System.nanoTime() - start > longest.toNanos()) return false;
                // Count from the time of the shared answer, so that all waiting callers wake together and share one
                // request.
                pause.accept(Duration.ofNanos(Math.max(0, last.askedAt + interval - System.nanoTime())));
                last = listing.newerThan(last, context);
            }
        } catch (PveException.Refused | PveException.Unreachable unlisted) {
            // The task's own poll handles a node that does not answer.
        }
        return true;
    }
}
