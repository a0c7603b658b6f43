package dev.pulumiproxmox.pve;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Does a job for several items at once. */
public final class Parallel {
    private Parallel() {}

    /** Runs all the jobs at once. */
    public static <T> void forEach(Collection<T> items, Consumer<T> job) {
        forEach(items, items.size(), job);
    }

    /** Waits for every job to end, so that the caller knows what was done, and then throws the first failure. */
    public static <T> void forEach(Collection<T> items, int most, Consumer<T> job) {
        if (items.size() < 2) {
            items.forEach(job);
            return;
        }
        ExecutorService threads = Executors.newFixedThreadPool(Math.min(most, items.size()));
        List<CompletableFuture<Void>> jobs = items.stream()
                .map(item -> CompletableFuture.runAsync(() -> job.accept(item), threads))
                .toList();
        threads.shutdown();
        try {
            CompletableFuture.allOf(jobs.toArray(CompletableFuture<?>[]::new)).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
