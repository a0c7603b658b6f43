package dev.pulumiproxmox.protocol.rpc;

import dev.pulumiproxmox.protocol.Definition;
import dev.pulumiproxmox.protocol.EngineLog;
import io.grpc.InsecureServerCredentials;
import io.grpc.okhttp.OkHttpServerBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Runs a provider as a plugin process of the engine. */
public final class PluginServer {
    /** The engine's own limit for a message. */
    private static final int LARGEST_MESSAGE = 400 * 1024 * 1024;

    private PluginServer() {}

    /** Starts to serve one run of the engine, and returns the port. */
    public static int start(Definition definition, Supplier<String> schema, @Nullable String engineAddress)
            throws IOException {
        // Pulumi shows standard error to the user. gRPC would note there each stream that an older engine resets.
        Logger.getLogger("").setLevel(Level.WARNING);
        // The last argument makes the timer's own thread send, one line at a time.
        EngineLog log = new PacedLog(
                new RemoteEngineLog(engineAddress),
                CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Runnable::run));
        return OkHttpServerBuilder.forPort(
                        new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0),
                        InsecureServerCredentials.create())
                .maxInboundMessageSize(LARGEST_MESSAGE)
                .flowControlWindow(4 * 1024 * 1024)
                .permitKeepAliveWithoutCalls(true)
                .permitKeepAliveTime(1, TimeUnit.SECONDS)
                .addService(new ProviderService(definition, schema, log))
                .build()
                .start()
                .getPort();
    }

    /** Ends this process when the engine has exited without doing so. Until then, it keeps the heap small. */
    public static void exitWithEngine() throws InterruptedException {
        // If the engine died while Java was starting, this process has another parent by now. The launcher recorded the
        // original one.
        Long launchedBy = Long.getLong("engine.pid");
        Optional<ProcessHandle> engine =
                launchedBy == null ? ProcessHandle.current().parent() : ProcessHandle.of(launchedBy);
        Runtime runtime = Runtime.getRuntime();
        HeapGrowth heap = new HeapGrowth(() -> runtime.totalMemory() - runtime.freeMemory(), runtime::gc);
        while (engine.map(ProcessHandle::isAlive).orElse(launchedBy == null || launchedBy == 0)) {
            Thread.sleep(250);
            heap.collectIfDoubled();
        }
        runtime.halt(0);
    }
}
