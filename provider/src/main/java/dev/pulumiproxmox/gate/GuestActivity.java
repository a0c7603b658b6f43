package dev.pulumiproxmox.gate;

import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Holders;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The guests that this run is changing or deleting. Any of them may be about to release a volume that it holds. */
public final class GuestActivity {
    private static final int NO_GUEST = 0;

    private final Map<Call, Integer> busy = new HashMap<>();
    private final Map<Integer, Set<Integer>> waitsFor = new HashMap<>();
    /** For each call that waits to delete an object, how many calls had ended when it last found the object in use. */
    private final Map<Call, Long> foundInUse = new HashMap<>();

    private long ended;

    /** Runs one call's work on a guest. */
    public <T> T during(Call call, int vmId, Supplier<T> work) {
        synchronized (this) {
            busy.put(call, vmId);
        }
        try {
            return work.get();
        } finally {
            synchronized (this) {
                busy.remove(call);
                foundInUse.remove(call);
                ended++;
            }
        }
    }

    synchronized int guestOf(Call call) {
        return busy.getOrDefault(call, NO_GUEST);
    }

    /**
     * The holds that remain once this run has finished with their guests.
     *
     * @param asker the guest whose call is asking
     * @param delay how long to wait for a call that has not arrived yet
     */
    List<Holders.Hold> onceSettled(int asker, CallContext context, Duration delay, Supplier<List<Holders.Hold>> find) {
        boolean delayed = delay.isZero();
        try {
            while (true) {
                long before = ended();
                List<Holders.Hold> holds = find.get();
                Set<Integer> guests = holds.stream()
                        .map(hold -> hold.guest().id())
                        .filter(id -> id != asker)
                        .collect(Collectors.toSet());
                if (guests.isEmpty()) return holds;
                if (!delayed && !startWaiting(asker, guests)) {
                    context.pause(delay, "the run's other deletes");
                }
                delayed = true;
                boolean waited = false;
                while (startWaiting(asker, guests)) {
                    waited = true;
                    context.progress("waiting for this run to finish with guest " + Collections.min(guests));
                    context.pause(Duration.ofMillis(50), "this run to finish with guest " + Collections.min(guests));
                }
                if (!waited && before == ended()) return holds;
            }
        } finally {
            synchronized (this) {
                waitsFor.remove(asker);
            }
        }
    }

    /** Runs the delete of an object that is no guest, and that may be the last user of another. */
    public void deleting(Call call, Runnable work) {
        during(call, NO_GUEST, () -> {
            work.run();
            return call;
        });
    }

    /**
     * The users of an object that remain once no other call of this run can release it.
     *
     * @param delay how long to wait for a call that has not arrived yet
     */
    List<String> lastingUsers(Call call, CallContext context, Duration delay, Supplier<List<String>> find) {
        while (true) {
            long before = ended();
            List<String> users = find.get();
            if (users.isEmpty()) return users;
            synchronized (this) {
                foundInUse.put(call, before);
            }
            long found = System.nanoTime();
            while (before == ended()) {
                if (System.nanoTime() - found > delay.toNanos() && allAreWaiting(before)) return users;
                context.pause(Duration.ofMillis(50), "this run to finish with " + users.get(0));
            }
        }
    }

    private synchronized boolean allAreWaiting(long since) {
        return since == ended && busy.keySet().stream().allMatch(call -> foundInUse.getOrDefault(call, -1L) == since);
    }

    private synchronized long ended() {
        return ended;
    }

    /** Returns false if none of the guests is busy. A guest that is itself waiting for the asker does not count. */
    private synchronized boolean startWaiting(int asker, Set<Integer> guests) {
        Set<Integer> awaited = guests.stream()
                .filter(guest -> busy.containsValue(guest) && !leadsTo(guest, asker))
                .collect(Collectors.toSet());
        if (asker != NO_GUEST) waitsFor.put(asker, awaited);
        return !awaited.isEmpty();
    }

    private boolean leadsTo(int from, int to) {
        return from == to || waitsFor.getOrDefault(from, Set.of()).stream().anyMatch(next -> leadsTo(next, to));
    }
}
