package dev.pulumiproxmox.pve;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.function.BooleanSupplier;

/**
 * Counts and paces the attempts of one retry or poll. It pauses through the {@link CallContext}, so Ctrl-C and the
 * operation's time limit end it at once. The caller decides which failures are worth another attempt.
 */
public final class Retry {
    private final CallContext context;
    private final int attempts;
    private final Duration limit;
    private final Backoff backoff;
    private long start = System.nanoTime();
    private int attempt = 1;

    private Retry(CallContext context, int attempts, Duration limit, Backoff backoff) {
        this.context = context;
        this.attempts = attempts;
        this.limit = limit;
        this.backoff = backoff;
    }

    public static Retry upTo(int attempts, Backoff backoff, CallContext context) {
        return new Retry(context, attempts, ChronoUnit.FOREVER.getDuration(), backoff);
    }

    /** The time starts now. */
    public static Retry within(Duration limit, Backoff backoff, CallContext context) {
        return new Retry(context, Integer.MAX_VALUE, limit, backoff);
    }

    /** The attempt that is under way, counted from 1. */
    public int attempt() {
        return attempt;
    }

    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    /** Restarts the time limit, for example after a sign of progress. */
    public void restartTime() {
        start = System.nanoTime();
    }

    public boolean isLast() {
        return attempt >= attempts || elapsed().compareTo(limit) > 0;
    }

    /**
     * Pauses before the next attempt.
     *
     * @param waitingFor completes "while waiting for"
     */
    public void pause(String waitingFor) {
        context.pause(backoff.after(attempt++, elapsed()), waitingFor);
    }

    /** Polls, and shows how long it has waited. Returns false if the condition still fails at the last attempt. */
    public boolean await(String waitingFor, BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            if (isLast()) {
                return false;
            }
            context.progress(
                    "waiting for %s (%ds)".formatted(waitingFor, elapsed().toSeconds()));
            pause(waitingFor);
        }
        return true;
    }
}
