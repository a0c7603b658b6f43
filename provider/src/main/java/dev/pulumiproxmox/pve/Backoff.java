package dev.pulumiproxmox.pve;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** How long a {@link Retry} pauses after an attempt. */
public interface Backoff {
    /** For a state that is polled: brief at first, and up to 2 s as the wait goes on. */
    Backoff POLLING = (attempt, elapsed) -> Duration.ofMillis(Math.min(2_000, 100 + elapsed.toMillis() / 5));

    /** For a lock. The pause is random, so that callers who collided do not collide again. */
    Backoff RANDOM = (attempt, elapsed) ->
            Duration.ofMillis(ThreadLocalRandom.current().nextLong(50, Math.min(400L * attempt, 4_000)));

    /** About 0.1, 0.3, 0.9 and 2.7 s: together enough for the API daemon to restart. */
    Backoff TRIPLING = (attempt, elapsed) -> Duration.ofMillis(
            (long) (100 * Math.pow(3, attempt - 1) * ThreadLocalRandom.current().nextDouble(0.8, 1.2)));

    /** The pause after an attempt, which is counted from 1. */
    Duration after(int attempt, Duration elapsed);

    static Backoff linear(long stepMillis) {
        return (attempt, elapsed) -> Duration.ofMillis(stepMillis * attempt);
    }
}
