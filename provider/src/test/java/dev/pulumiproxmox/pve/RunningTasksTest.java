package dev.pulumiproxmox.pve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tasks here end after a number of requests, so that no test depends on the clock. */
@Timeout(120)
class RunningTasksTest {
    private static final List<String> UPIDS = IntStream.range(100, 110)
            .mapToObj(id -> "UPID:pve1:0:0:0:qmstart:" + id + ":a@pve!b:")
            .toList();

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicInteger polls = new AtomicInteger();
    private final AtomicInteger lists = new AtomicInteger();
    private HttpServer server;

    @AfterEach
    void stop() {
        server.stop(0);
        threads.shutdown();
    }

    @Test
    void aCrowdOfTasksSharesOneList() throws IOException {
        BooleanSupplier ended = () -> lists.get() >= 8;

        follow(UPIDS, ended, exchange -> send(exchange, 200, list(ended.getAsBoolean() ? List.of() : UPIDS)));

        // One poll to begin and one to learn the outcome. A slow machine may reach the poll that is made in any case.
        assertThat(polls).hasValueBetween(2 * UPIDS.size(), 4 * UPIDS.size());
        assertThat(lists).hasValueBetween(8, 8 + UPIDS.size());
    }

    @Test
    void aFewTasksAreEachPolled() throws IOException {
        follow(UPIDS.subList(0, 3), () -> polls.get() > 9, exchange -> send(exchange, 200, list(UPIDS)));

        assertThat(lists).hasValue(0);
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 403, 500})
    void aListThatLacksThemOrFailsEndsNoTask(int status) throws IOException {
        follow(UPIDS, () -> polls.get() > 50, exchange -> send(exchange, status, "[]"));

        assertThat(polls).hasValueGreaterThan(50);
        assertThat(lists).hasValueBetween(1, 2 * UPIDS.size());
    }

    @Test
    void aListThatIsOutOfDateDoesNotHoldThemForEver() throws IOException {
        follow(UPIDS, () -> lists.get() > 0, exchange -> send(exchange, 200, list(UPIDS)));

        assertThat(polls).hasValueGreaterThan(UPIDS.size());
    }

    /** Returns once every task has been followed to its end. */
    private void follow(List<String> upids, BooleanSupplier ended, HttpHandler listing) throws IOException {
        var allFollowed = new CountDownLatch(upids.size());
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            if (path.endsWith("/tasks")) {
                lists.incrementAndGet();
                listing.handle(exchange);
            } else if (path.endsWith("/status")) {
                polls.incrementAndGet();
                boolean stopped = ended.getAsBoolean();
                allFollowed.countDown();
                Uninterruptibles.awaitUninterruptibly(allFollowed);
                send(
                        exchange,
                        200,
                        stopped ? "{\"status\":\"stopped\",\"exitstatus\":\"OK\"}" : "{\"status\":\"running\"}");
            } else {
                send(exchange, 200, "[]");
            }
        });
        server.start();
        PveApi api = Clients.of(server);
        upids.stream()
                .map(upid -> CompletableFuture.runAsync(
                        () -> api.follow(CallContext.NONE, TaskId.parse(upid).orElseThrow(), "start"), threads))
                .toList()
                .forEach(CompletableFuture::join);
    }

    private static String list(List<String> upids) {
        return upids.stream().map(upid -> "{\"upid\":\"" + upid + "\"}").collect(Collectors.joining(",", "[", "]"));
    }

    private static void send(HttpExchange exchange, int status, String data) throws IOException {
        byte[] body = ("{\"data\":" + data + "}").getBytes(UTF_8);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }
}
