package dev.pulumiproxmox.simulator.core;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The cluster's clock, and the one lock over all its state. Requests and tasks take turns under the lock and give it
 * up only where Proxmox would wait, so their code reads top to bottom and races happen where they really can.
 *
 * <p>At speed zero the clock moves only by {@link #skip} and when a request has to wait, which makes a run repeatable.
 */
public final class Timeline implements AutoCloseable {
    /** How long the thread that starts a background job waits for it to end or pause, so that instant jobs look instant. */
    private static final Duration SPAWN_WAIT = Duration.ofMillis(250);

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition quiet = lock.newCondition();
    private final Set<Waiter> waiters = new LinkedHashSet<>();
    /** The threads of background jobs, each with the signal that its starter waits for. */
    private final Map<Thread, Condition> jobs = new HashMap<>();

    /** A job may start another while the simulator ends, and that one is dropped. */
    private final ExecutorService threads = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            60,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            Timeline::daemon,
            new ThreadPoolExecutor.DiscardPolicy());

    private final long originNanos = System.nanoTime();
    private final AtomicLong offsetMillis = new AtomicLong(System.currentTimeMillis());
    private final double speed;
    private int runningJobs;

    private record Waiter(BooleanSupplier until, long deadline, Condition wake, boolean isJob) {}

    /** Slow work that touches none of the cluster's state. */
    public interface IoWork<T> {
        T run() throws IOException;
    }

    public Timeline(double speed) {
        this.speed = speed;
    }

    public static Thread daemon(Runnable body) {
        var thread = new Thread(body, "proxmox-simulator");
        thread.setDaemon(true);
        return thread;
    }

    public long millis() {
        return offsetMillis.get() + (long) ((System.nanoTime() - originNanos) / 1e6 * speed);
    }

    public long seconds() {
        return millis() / 1000;
    }

    public <T extends @Nullable Object> T get(Supplier<T> body) {
        lock.lock();
        try {
            return body.get();
        } finally {
            lock.unlock();
        }
    }

    public void run(Runnable body) {
        lock.lock();
        try {
            body.run();
        } finally {
            lock.unlock();
        }
    }

    /** Releases the lock while the work runs. */
    @SuppressWarnings("LockNotBeforeTry") // The reverse of the usual pattern: it unlocks, then locks again.
    public <T> T withoutLock(IoWork<T> work) throws IOException {
        int holds = lock.getHoldCount();
        for (int i = 0; i < holds; i++) {
            lock.unlock();
        }
        try {
            return work.run();
        } finally {
            for (int i = 0; i < holds; i++) {
                lock.lock();
            }
        }
    }

    /** Starts a background job. The caller holds the lock. */
    public void spawn(Runnable job) {
        Condition paused = lock.newCondition();
        runningJobs++;
        threads.execute(() -> run(() -> {
            jobs.put(Thread.currentThread(), paused);
            try {
                job.run();
            } finally {
                jobPaused();
                jobs.remove(Thread.currentThread());
            }
        }));
        block(paused, SPAWN_WAIT.toNanos());
    }

    /** Runs a background job after a delay, unless the simulator ends first. */
    public void later(Duration delay, Runnable job) {
        spawn(() -> {
            sleep(delay);
            if (!threads.isShutdown()) {
                job.run();
            }
        });
    }

    public void sleep(Duration duration) {
        await(() -> false, duration);
    }

    /** Waits for a condition, which is looked at again on each {@link #changed}. False when time ran out. */
    public boolean await(BooleanSupplier until, Duration timeout) {
        long deadline = millis() + timeout.toMillis();
        boolean isJob = jobs.containsKey(Thread.currentThread());
        while (!until.getAsBoolean()) {
            if (millis() >= deadline || Thread.currentThread().isInterrupted()) {
                return false;
            }
            if (speed == 0 && !isJob) {
                step(until, deadline);
            } else {
                park(new Waiter(until, deadline, lock.newCondition(), isJob));
            }
        }
        return true;
    }

    /** Wakes those whose wait is over. */
    public void changed() {
        for (Waiter waiter : List.copyOf(waiters)) {
            if (millis() >= waiter.deadline() || waiter.until().getAsBoolean()) {
                release(waiter);
                waiter.wake().signal();
            }
        }
    }

    /** Moves the clock forward, letting everything that falls due on the way happen in order. */
    public void skip(Duration duration) {
        run(() -> {
            long target = millis() + duration.toMillis();
            do {
                step(() -> false, target);
            } while (millis() < target);
        });
    }

    @Override
    public void close() {
        threads.shutdownNow();
        try {
            // Interrupted tasks clean up after themselves. One that is stuck on a download is not waited for any
            // longer.
            threads.awaitTermination(2, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void step(BooleanSupplier until, long limit) {
        settle();
        if (!until.getAsBoolean()) {
            long next = waiters.stream().mapToLong(Waiter::deadline).reduce(limit, Math::min);
            offsetMillis.addAndGet(Math.max(0, next - millis()));
            changed();
            settle();
        }
    }

    private void settle() {
        while (runningJobs > 0 && !Thread.currentThread().isInterrupted()) {
            block(quiet, Long.MAX_VALUE);
        }
    }

    private void park(Waiter waiter) {
        waiters.add(waiter);
        if (waiter.isJob()) {
            jobPaused();
        }
        // At speed zero the quotient is infinite, and the cast makes it the longest wait.
        block(waiter.wake(), (long) (Math.max(1, waiter.deadline() - millis()) * 1e6 / speed));
        release(waiter);
    }

    private void release(Waiter waiter) {
        if (waiters.remove(waiter) && waiter.isJob()) {
            runningJobs++;
        }
    }

    private void jobPaused() {
        runningJobs--;
        requireNonNull(jobs.get(Thread.currentThread())).signal();
        quiet.signalAll();
    }

    @SuppressWarnings("WaitNotInLoop") // Callers loop, or may wake early.
    private static void block(Condition condition, long nanos) {
        try {
            condition.awaitNanos(nanos);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
