package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.config.RunMemory;
import dev.pulumiproxmox.pve.Parallel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The objects whose {@link CreationMark} can go once the engine has saved this run's results. */
final class MarkedObjects {
    private static final int PARALLEL_WRITES = 4;

    /** The engine waits 5 s for a plugin to close. */
    private static final long LONGEST_MILLIS = 4_500;

    private final List<Runnable> clears = new ArrayList<>();

    static MarkedObjects of(RunMemory memory) {
        return memory.shared(MarkedObjects.class, MarkedObjects::new);
    }

    synchronized void add(Runnable clear) {
        clears.add(clear);
    }

    /** A mark that stays for want of time does no harm, and the object's next update clears it. */
    synchronized void clearAll() {
        if (clears.isEmpty()) return;
        List<Runnable> all = List.copyOf(clears);
        clears.clear();
        CompletableFuture.runAsync(
                        () -> Parallel.forEach(all, PARALLEL_WRITES, Runnable::run), job -> new Thread(job).start())
                .orTimeout(LONGEST_MILLIS, TimeUnit.MILLISECONDS)
                .exceptionally(unwritten -> null)
                .join();
    }
}
