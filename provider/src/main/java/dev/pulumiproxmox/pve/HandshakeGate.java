package dev.pulumiproxmox.pve;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Lets one request at a time acquire a connection. In a burst, most requests then reuse a connection that another has
 * just released, instead of each doing its own TLS handshake.
 */
final class HandshakeGate {
    private final Duration longestWait;
    private final Semaphore free = new Semaphore(1, true);

    /**
     * @param longestWait after this time a request proceeds anyway, so that requests do not queue for a server that is
     *     down
     */
    HandshakeGate(Duration longestWait) {
        this.longestWait = longestWait;
    }

    /** Returns what to run once the request has its connection, or has failed. It may run more than once. */
    Runnable enter() {
        var inside = new AtomicBoolean(
                Uninterruptibles.tryAcquireUninterruptibly(free, longestWait.toMillis(), TimeUnit.MILLISECONDS));
        return () -> {
            if (inside.getAndSet(false)) free.release();
        };
    }
}
