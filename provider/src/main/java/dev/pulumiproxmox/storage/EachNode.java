package dev.pulumiproxmox.storage;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** Does a job on several nodes at once. */
final class EachNode {
    private EachNode() {}

    /** Lets every job end, so that the caller knows what was done, and then throws the first failure. */
    static void run(Collection<String> nodes, Consumer<String> job) {
        List<CompletableFuture<Void>> jobs = nodes.stream()
                .map(node -> CompletableFuture.runAsync(
                        () -> job.accept(node), nodes.size() == 1 ? Runnable::run : work -> new Thread(work).start()))
                .toList();
        CompletableFuture.allOf(jobs.toArray(CompletableFuture<?>[]::new))
                .exceptionally(failure -> null)
                .join();
        try {
            jobs.forEach(CompletableFuture::join);
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
