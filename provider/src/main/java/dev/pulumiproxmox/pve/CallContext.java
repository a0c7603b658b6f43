package dev.pulumiproxmox.pve;

import java.time.Duration;

/** Takes the progress reports of an API call, and decides when the call is cancelled or out of time. */
public interface CallContext {
    /** Discards progress and never cancels. It is for the reads that report partial state after a cancellation. */
    CallContext NONE = new UnlimitedContext();

    /** Replaces the progress line beside the resource. */
    void progress(String text);

    void warn(String text);

    /**
     * May be called from any thread.
     *
     * @param waitingFor completes "while waiting for"
     * @throws PveException.Cancelled once the run is cancelled or the operation's time is up
     */
    void check(String waitingFor);

    /** Sleeps, but throws as soon as {@link #check} would. */
    void pause(Duration duration, String waitingFor);
}
