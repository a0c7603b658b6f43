package dev.pulumiproxmox.pve;

import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A read that the resources of one run share. Callers that ask while it is under way wait for the same answer. */
public final class SharedRead<T> {
    /** @param number the number of the attempt, in the order in which attempts start */
    private record Outcome<T>(long number, @Nullable T value, @Nullable PveException failure) {
        T get() {
            if (value != null) return value;
            throw Objects.requireNonNull(failure);
        }

        /** A refusal is kept too: asking again would not help, and repeating a wrong password may lock the account. */
        boolean isReusable() {
            return value != null
                    || (failure instanceof PveException.Refused refused
                            && (refused.forbidden() || refused.status() == 401));
        }
    }

    private final String subject;
    private final Function<CallContext, T> read;
    private final ReentrantLock reading = new ReentrantLock();
    private final AtomicLong started = new AtomicLong();
    /** The attempts up to this number began before the last invalidation. */
    private final AtomicLong invalidUpTo = new AtomicLong();

    private volatile @Nullable Outcome<T> last;

    SharedRead(String subject, Function<CallContext, T> read) {
        this.subject = subject;
        this.read = read;
    }

    /**
     * An answer from any time in this run since the last invalidation. It may be too old to decide that something is
     * gone, free or ours.
     */
    public T get(CallContext context) {
        Outcome<T> before = last;
        long known = before == null ? 0 : before.number();
        return obtain(context, outcome -> outcome.isReusable() || outcome.number() > known)
                .get();
    }

    /** Sends side by side those reads that were never sent. A caller who needs one that has failed tries it again. */
    public static void readAhead(Stream<SharedRead<?>> reads, CallContext context) {
        Parallel.forEach(
                reads.filter(read -> read.last == null).toList(),
                Parallel.READS,
                read -> read.obtain(context, outcome -> true));
    }

    /** An answer that was asked for after this call began. */
    public T fresh(CallContext context) {
        long before = started.get();
        return obtain(context, outcome -> outcome.number() > before).get();
    }

    /** As {@link #get}, but empty if Proxmox forbids the read. Some lists are filtered instead: see {@link Permissions}. */
    public Optional<T> ifAllowed(CallContext context) {
        try {
            return Optional.of(get(context));
        } catch (PveException.Refused refused) {
            if (refused.forbidden()) return Optional.empty();
            throw refused;
        }
    }

    /** An answer other than the given stale one. Many callers with the same stale answer cause a single read. */
    public T newerThan(T stale, CallContext context) {
        long before = started.get();
        return obtain(
                        context,
                        outcome ->
                                outcome.number() > before || (outcome.isReusable() && !isSame(outcome.value(), stale)))
                .get();
    }

    /** Makes the next caller read again, even if a read is under way now. */
    public void invalidate() {
        invalidUpTo.accumulateAndGet(started.get(), Math::max);
    }

    /** The last answer if it is still valid. This sends no request. */
    Optional<T> known() {
        return Optional.ofNullable(last).filter(this::isValid).map(Outcome::value);
    }

    private boolean isValid(Outcome<T> outcome) {
        return outcome.number() > invalidUpTo.get();
    }

    private static boolean isSame(@Nullable Object one, Object other) {
        return one == other;
    }

    private Outcome<T> obtain(CallContext context, Predicate<Outcome<T>> goodEnough) {
        Outcome<T> outcome = last;
        if (outcome != null && isValid(outcome) && goodEnough.test(outcome)) return outcome;
        lock(context);
        try {
            outcome = last;
            if (outcome == null || !isValid(outcome) || !goodEnough.test(outcome)) {
                outcome = attempt(context);
                last = outcome;
            }
            return outcome;
        } finally {
            reading.unlock();
        }
    }

    private Outcome<T> attempt(CallContext context) {
        long number = started.incrementAndGet();
        try {
            return new Outcome<>(number, read.apply(context), null);
        } catch (PveException.Cancelled ownDeadline) {
            throw ownDeadline;
        } catch (PveException failure) {
            return new Outcome<>(number, null, failure);
        }
    }

    private void lock(CallContext context) {
        try {
            while (!reading.tryLock(200, TimeUnit.MILLISECONDS)) context.check(subject);
        } catch (InterruptedException e) {
            throw PveException.Cancelled.interrupted(subject);
        }
    }
}
