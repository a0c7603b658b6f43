package dev.pulumiproxmox.pve;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Lets a few callers work at once, in the order that they came. A semaphore would forget it at each look at the watch. */
final class Turns {
    private final int atOnce;

    /** Those at work, then those who wait. */
    private final List<Object> line = new ArrayList<>();

    Turns(int atOnce) {
        this.atOnce = atOnce;
    }

    /** @param whenWaiting runs once, if the turn does not come at once */
    <T> T take(Watch watch, String waitingFor, Runnable whenWaiting, Supplier<T> work) {
        Object place = new Object();
        try {
            if (!join(place)) {
                whenWaiting.run();
                await(place, watch, waitingFor);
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

    private synchronized void await(Object place, Watch watch, String waitingFor) {
        try {
            while (line.indexOf(place) >= atOnce) {
                watch.check(waitingFor);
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
