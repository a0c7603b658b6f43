package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.protocol.model.UserError;
import java.time.Duration;

/** Thrown by a write that must wait for another resource of the run, or for Proxmox. The write is tried again. */
public final class NotYet extends RuntimeException {
    final String waitingFor;
    final Duration patience;
    final UserError failure;

    /**
     * Asks for another attempt.
     *
     * @param waitingFor completes "waiting for"
     * @param patience how long to try, once this run is no longer creating a guest with a declared id
     * @param failure the error once that time has passed
     */
    public NotYet(String waitingFor, Duration patience, UserError failure) {
        super(failure.getMessage());
        this.waitingFor = waitingFor;
        this.patience = patience;
        this.failure = failure;
    }
}
