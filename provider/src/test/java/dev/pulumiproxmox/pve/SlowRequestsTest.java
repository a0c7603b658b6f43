package dev.pulumiproxmox.pve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Requests that hold one of a node's three API workers for seconds must leave one free. */
@Timeout(120)
class SlowRequestsTest {
    private static final int CALLERS = 6;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Semaphore arrived = new Semaphore(0);
    private final Semaphore answers = new Semaphore(0);
    private HttpServer server;
    private PveApi api;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", this::answer);
        server.start();
        api = Clients.of(server);
    }

    @AfterEach
    void stop() {
        answers.release(CALLERS);
        server.stop(0);
        threads.shutdown();
    }

    @Test
    void eachNodeIsAskedAboutTwoGuestsAtOnce() throws InterruptedException {
        assertAtOnce(
                4,
                i -> api.get(
                        CallContext.NONE,
                        ApiRequest.get("ask", ApiPath.vm("pve" + i % 2, 100 + i, "agent", "file-read"))));
    }

    @Test
    void twoSmallUploadsPassTheEndpointAtOnceWhicheverNodesTheyAreFor() throws InterruptedException {

        VolumeId file = VolumeId.file("local", "iso", "a.iso");
        assertAtOnce(2, i -> new Upload(api, CallContext.NONE, "pve" + i, file, Payload.of(new byte[1]))
                .send(List.of(new UploadRoutes.Route("pve" + i, null)), () -> false));
    }

    private void assertAtOnce(int expected, IntConsumer request) throws InterruptedException {
        List<CompletableFuture<Void>> callers = IntStream.range(0, CALLERS)
                .mapToObj(i -> CompletableFuture.runAsync(() -> request.accept(i), threads))
                .toList();
        arrived.acquire(expected);
        api.get(CallContext.NONE, ApiRequest.get("read", ApiPath.vm("pve0", 100, "config")));
        assertThat(arrived.tryAcquire(300, TimeUnit.MILLISECONDS)).isFalse();

        answers.release(CALLERS);
        callers.forEach(CompletableFuture::join);
        assertThat(arrived.availablePermits()).isEqualTo(CALLERS - expected);
    }

    private void answer(HttpExchange exchange) throws IOException {
        exchange.getRequestBody().readAllBytes();
        if (!exchange.getRequestURI().getPath().endsWith("/config")) {
            arrived.release();
            answers.acquireUninterruptibly();
        }
        byte[] body = "{\"data\":{}}".getBytes(UTF_8);
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }
}
