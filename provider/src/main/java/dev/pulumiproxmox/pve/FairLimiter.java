package dev.pulumiproxmox.pve;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Lets a few callers work at once, in the order that they came. A semaphore would forget it at each look at the watch. */
final class FairLimiter {
    private final int atOnce;

    /** Those at work, then those who wait. */
    private final List<Object> line = new ArrayList<>();

    FairLimiter(int atOnce) {
        this.atOnce = atOnce;
    }

    /** @param whenWaiting runs once, if the turn does not come at once */
    <T> T take(CallContext context, String waitingFor, Runnable whenWaiting, Supplier<T> work) {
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
        line.add(place);
        return line.size() <= atOnce;
    }

    private synchronized void await(Object place, CallContext context, String waitingFor) {
        try {
            while (line.indexOf(place) >= atOnce) {
                context.check(waitingFor);
                wait(200);
            }
        } catch (InterruptedException e) {
            throw PveException.Cancelled.interrupted(waitingFor);
        }
    }

    private synchronized void leave(Object place) {
        line.remove(place);
        notifyAll();
    }
}
