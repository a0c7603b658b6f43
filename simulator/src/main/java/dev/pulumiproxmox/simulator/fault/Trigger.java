package dev.pulumiproxmox.simulator.fault;

/** Decides on which of its matches a fault fires. By default that is the next one, once. */
public abstract class Trigger<SelfT> {
    private int toSkip;
    private long left = 1;
    private int fired;

    /** Begins with the nth match from now, counting from 1. */
    public synchronized SelfT nth(int n) {
        toSkip = n - 1;
        return self();
    }

    public synchronized SelfT times(int count) {
        left = count;
        return self();
    }

    public SelfT always() {
        return times(Integer.MAX_VALUE);
    }

    public synchronized void cancel() {
        left = 0;
    }

    /** How often it has fired. */
    public synchronized int fired() {
        return fired;
    }

    abstract SelfT self();

    synchronized boolean fires() {
        if (left == 0 || toSkip-- > 0) {
            return false;
        }
        left--;
        fired++;
        return true;
    }
}
