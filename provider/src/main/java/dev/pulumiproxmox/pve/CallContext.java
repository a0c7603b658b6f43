package dev.pulumiproxmox.pve;

import java.time.Duration;

/** Whoever waits for a call: hears how it goes, and decides when it has waited enough. */
public interface CallContext {
    /** Hears nothing and never gives up, for the reads that report partial state after a cancellation. */
    CallContext NONE = new UnlimitedContext();

    /** Replaces the live line beside the resource. */
    void progress(String text);

    void warn(String text);

    /**
     * May be called from any thread.
     *
     * @param waitingFor completes "while waiting for"
     * @throws PveException.Cancelled once the run is cancelled or the operation's time is up
     */
    void check(String waitingFor);

    /** Sleeps, but ends as {@link #check} does as soon as that would. */
    void pause(Duration duration, String waitingFor);
}
