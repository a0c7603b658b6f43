package dev.pulumiproxmox.simulator.qemu;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.core.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Reader;
import java.io.Writer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** The protocol that QEMU's monitor and the guest agent share: a JSON object a line, replies matched by id. */
final class JsonChannel {

    private final AtomicLong lastId = new AtomicLong();
    private final Map<Long, CompletableFuture<JsonNode>> waiting = new ConcurrentHashMap<>();
    private final CompletableFuture<JsonNode> ended = new CompletableFuture<>();
    private final Writer output;

    JsonChannel(Reader input, Writer output, Consumer<JsonNode> events) {
        this.output = output;
        Thread reader = new Thread(() -> read(input, events), "qemu-channel");
        reader.setDaemon(true);
        reader.start();
    }

    /** Returns the whole reply, which holds either {@code return} or {@code error}. */
    JsonNode call(String command, Object arguments, Duration timeout) throws IOException {
        long id = lastId.incrementAndGet();
        CompletableFuture<JsonNode> reply = new CompletableFuture<>();
        waiting.put(id, reply);
        try {
            send(Json.MAPPER.writeValueAsString(Map.of("execute", command, "arguments", arguments, "id", id)));
            return reply.applyToEither(ended, it -> it).get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException | ExecutionException e) {
            throw new IOException("no answer to " + command, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException(command);
        } finally {
            waiting.remove(id);
        }
    }

    private synchronized void send(String line) throws IOException {
        output.write(line + "\n");
        output.flush();
    }

    private void read(Reader input, Consumer<JsonNode> events) {
        try (BufferedReader lines = new BufferedReader(input)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                JsonNode message = Json.MAPPER.readTree(line);
                CompletableFuture<JsonNode> caller =
                        waiting.get(message.path("id").asLong());
                if (caller != null) {
                    caller.complete(message);
                } else if (message.has("event")) {
                    events.accept(message);
                }
            }
            ended.completeExceptionally(new IOException("QEMU has exited"));
        } catch (IOException e) {
            ended.completeExceptionally(e);
        }
    }
}
