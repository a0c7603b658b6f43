package dev.pulumiproxmox.e2e.harness;

import dev.pulumiproxmox.ProxmoxProvider;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** One phase of a run: a new provider instance, the threads that call it, and a record of what happened. */
final class Session implements AutoCloseable {
    private static final int LIMIT_MINUTES = 15;

    final Plugin plugin;
    final Snapshot snapshot;
    final boolean preview;

    private final ExecutorService threads;
    private final List<Run.Step> steps = Collections.synchronizedList(new ArrayList<>());
    private final List<Run.Message> messages = Collections.synchronizedList(new ArrayList<>());
    private volatile boolean failed;

    Session(Map<String, String> environment, Snapshot snapshot, boolean preview, int parallel) {
        this.snapshot = snapshot;
        this.preview = preview;
        threads = Executors.newFixedThreadPool(parallel);
        plugin = new Plugin(
                ProxmoxProvider.service(
                        Map.copyOf(environment),
                        (severity, urn, text, ephemeral) -> messages.add(new Run.Message(
                                ephemeral ? "progress" : severity.name().toLowerCase(Locale.ROOT),
                                urn.replaceFirst(".*::", ""),
                                text))),
                preview);
    }

    void step(String op, Goal goal, Map<String, String> diff) {
        steps.add(new Run.Step(op, goal.name(), diff));
    }

    /** Runs the work unless something has failed: Pulumi lets running steps finish, and starts no more. */
    void attempt(String resource, Runnable work) {
        if (failed) {
            return;
        }
        try {
            work.run();
        } catch (Failure failure) {
            fail(resource, failure.reasons);
        }
    }

    CompletableFuture<Void> after(Collection<CompletableFuture<Void>> earlier, String resource, Runnable work) {
        return all(earlier).thenRunAsync(() -> attempt(resource, work), threads);
    }

    void await(Collection<CompletableFuture<Void>> work) {
        all(work).orTimeout(LIMIT_MINUTES, TimeUnit.MINUTES).join();
    }

    void cancel() {
        fail("", List.of("update canceled"));
        plugin.cancel();
    }

    Run result() {
        return new Run(!failed, List.copyOf(steps), List.copyOf(messages));
    }

    @Override
    public void close() {
        threads.shutdownNow();
        plugin.close();
    }

    private void fail(String resource, List<String> reasons) {
        failed = true;
        reasons.forEach(reason -> messages.add(new Run.Message("error", resource, reason)));
    }

    private static CompletableFuture<Void> all(Collection<CompletableFuture<Void>> work) {
        return CompletableFuture.allOf(work.toArray(CompletableFuture[]::new));
    }
}
