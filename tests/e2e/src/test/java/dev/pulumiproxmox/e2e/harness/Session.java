package dev.pulumiproxmox.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.ProxmoxProvider;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** One phase of a run: a new provider instance, the threads that call it, and a record of what happened. */
final class Session implements AutoCloseable {
    private static final int LIMIT_MINUTES = 15;

    final Plugin plugin;
    final Snapshot snapshot;
    final boolean preview;
    final String providerId;

    private final Setup setup;
    private final Map<String, Plugin> plugins = new ConcurrentHashMap<>();
    private final ExecutorService threads;
    private final List<Run.Step> steps = Collections.synchronizedList(new ArrayList<>());
    private final List<Run.Message> messages = Collections.synchronizedList(new ArrayList<>());
    private volatile boolean failed;
    private volatile Optional<CompletableFuture<Void>> killed = Optional.empty();

    /**
     * What the stack gives each provider instance.
     *
     * @param oldCli whether the engine neither tells the provider's id nor sends Cancel at the end
     * @param onCreated hears a resource's name between the reply to its Create and the saving of it
     */
    record Setup(
            String stack,
            Map<String, String> environment,
            JsonNode config,
            boolean oldCli,
            Consumer<String> onCreated) {}

    Session(Setup setup, String providerId, Snapshot snapshot, boolean preview, int parallel) {
        this.setup = setup;
        this.providerId = providerId;
        this.snapshot = snapshot;
        this.preview = preview;
        threads = Executors.newFixedThreadPool(parallel);
        plugin = start();
        plugins.put(providerId, plugin);
        attempt("", () -> configure(plugin, providerId));
    }

    /** After an upgrade, what the new provider has not yet handled belongs to another instance, with the old id. */
    Plugin pluginOf(Snapshot.Entry entry) {
        return plugins.computeIfAbsent(entry.provider(), id -> configure(start(), id));
    }

    void created(DeclaredResource declared) {
        if (!preview) {
            setup.onCreated().accept(declared.name());
        }
    }

    void step(String op, DeclaredResource declared, Map<String, String> diff) {
        steps.add(new Run.Step(op, declared.name(), diff));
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
        plugins.values().forEach(Plugin::cancel);
    }

    /**
     * A provider in this process cannot die, so Cancel ends its waits, while {@link Kills} keeps it from the cluster. That
     * takes another thread, because the caller may be the cluster itself.
     */
    void kill() {
        fail("", List.of("killed"));
        killed = Optional.of(CompletableFuture.runAsync(
                () -> plugins.values().forEach(Plugin::cancel), work -> new Thread(work).start()));
    }

    /** The engine sends Cancel to each plugin that it closes, also after a run that went well. */
    void finish() {
        if (killed.isEmpty() && !setup.oldCli()) {
            plugins.values().forEach(Plugin::cancel);
        }
        killed.ifPresent(CompletableFuture::join);
    }

    Run result() {
        return new Run(!failed, List.copyOf(steps), List.copyOf(messages));
    }

    @Override
    public void close() {
        threads.shutdownNow();
        plugins.values().forEach(Plugin::close);
    }

    private Plugin start() {
        return new Plugin(
                ProxmoxProvider.service(
                        setup.environment(),
                        (severity, urn, text, ephemeral) -> messages.add(new Run.Message(
                                ephemeral ? "progress" : severity.name().toLowerCase(Locale.ROOT),
                                urn.replaceFirst(".*::", ""),
                                text))),
                setup.stack(),
                preview);
    }

    private Plugin configure(Plugin instance, String id) {
        instance.configure(setup.config(), setup.oldCli() ? Optional.empty() : Optional.of(id));
        return instance;
    }

    private void fail(String resource, List<String> reasons) {
        failed = true;
        reasons.forEach(reason -> messages.add(new Run.Message("error", resource, reason)));
    }

    private static CompletableFuture<Void> all(Collection<CompletableFuture<Void>> work) {
        return CompletableFuture.allOf(work.toArray(CompletableFuture[]::new));
    }
}
