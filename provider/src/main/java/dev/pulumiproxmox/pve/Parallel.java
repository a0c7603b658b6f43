package dev.pulumiproxmox.pve;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;

/** Does a job for several items at once. */
public final class Parallel {
    /** How many reads one job sends at once. Each needs a connection of its own. */
    static final int READS = 6;

    private Parallel() {}

    /** Runs a few reads at once, and joins their answers in the order of the items. */
    public static <T, R> List<R> flatMap(List<T> items, Function<T, Collection<R>> read) {
        Map<T, Collection<R>> answers = new ConcurrentHashMap<>();
        forEach(items, READS, item -> answers.put(item, read.apply(item)));
        return items.stream()
                .flatMap(item -> Objects.requireNonNull(answers.get(item)).stream())
                .toList();
    }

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
