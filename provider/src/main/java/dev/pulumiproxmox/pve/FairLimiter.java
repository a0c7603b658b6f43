package dev.pulumiproxmox.pve;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Lets a limited number of callers work at once, in order of arrival. With a semaphore, a caller would lose its place
 * each time it checks for cancellation.
 */
public final class FairLimiter {
    private final int atOnce;

    /** The callers that are working, followed by those that are waiting. */
    private final List<Object> queue = new ArrayList<>();

    public FairLimiter(int atOnce) {
        this.atOnce = atOnce;
    }

    /**
     * Runs the work once it is the caller's turn.
     *
     * @param whenWaiting runs once if the caller has to wait
     */
    public <T> T take(CallContext context, String waitingFor, Runnable whenWaiting, Supplier<T> work) {
        Object place = new Object();
        try {
            if (!join(place)) {
                whenWaiting.run();
                await(place, context, waitingFor);
            }
            return work.get();
        } finally {
            leave(place);
        }
    }

    private synchronized boolean join(Object place) {
        queue.add(place);
        return queue.size() <= atOnce;
    }

    private synchronized void await(Object place, CallContext context, String waitingFor) {
        try {
            while (queue.indexOf(place) >= atOnce) {
                context.check(waitingFor);
                wait(200);
            }
        } catch (InterruptedException e) {
            throw PveException.Cancelled.interrupted(waitingFor);
        }
    }

    private synchronized void leave(Object place) {
        queue.remove(place);
        notifyAll();
    }
}
