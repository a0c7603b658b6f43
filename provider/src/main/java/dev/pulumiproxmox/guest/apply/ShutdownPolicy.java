package dev.pulumiproxmox.guest.apply;

import dev.pulumiproxmox.protocol.Call;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How long a guest gets to shut down, and whether it may then be cut off.
 *
 * @param downDelay the declared one, which a stop in the same run precedes on the guest
 * @param destroyDefault the time of a guest that has no down delay, and whose disks are all about to be freed
 */
public record ShutdownPolicy(@Nullable Integer forceStopAfter, @Nullable Integer downDelay, Duration destroyDefault) {
    /** What a node gives a guest when the node itself shuts down. */
    private static final Duration DEFAULT = Duration.ofMinutes(3);

    private static final long DESTROY_SECONDS = 60;

    public static ShutdownPolicy of(@Nullable Integer forceStopAfter, @Nullable Integer downDelay, Call call) {
        long halfOfLimit = call.timeout().map(limit -> limit.toSeconds() / 2).orElse(DESTROY_SECONDS);
        return new ShutdownPolicy(
                forceStopAfter, downDelay, Duration.ofSeconds(Math.max(1, Math.min(DESTROY_SECONDS, halfOfLimit))));
    }

    public boolean mayForce() {
        return forceStopAfter != null;
    }

    public boolean forcesAtOnce() {
        return forceStopAfter != null && forceStopAfter == 0;
    }

    /** The time for a guest whose configuration has this down delay, in seconds, or 0 for none. */
    public Duration time(long liveDelay) {
        return ownTime(liveDelay).orElse(DEFAULT);
    }

    public Duration timeBeforeDestroy(long liveDelay) {
        return ownTime(liveDelay).orElse(destroyDefault);
    }

    /** Proxmox takes a down delay of 0 for none. */
    private Optional<Duration> ownTime(long liveDelay) {
        long down = downDelay != null ? downDelay : liveDelay;
        if (forceStopAfter != null) {
            return Optional.of(Duration.ofSeconds(forceStopAfter));
        }
        return down > 0 ? Optional.of(Duration.ofSeconds(down)) : Optional.empty();
    }
}
