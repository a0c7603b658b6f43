package dev.pulumiproxmox.pve;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Lets one request at a time look for a connection. In a burst, most then find one that another has just left, where
 * each would have made both sides do a TLS handshake.
 */
final class HandshakeGate {
    private final Duration longestWait;
    private final Semaphore free = new Semaphore(1, true);

    /** @param longestWait after which a request goes in regardless, so that none queues behind a server that is down */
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
