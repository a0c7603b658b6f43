package dev.pulumiproxmox.e2e.storage;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A web server on loopback that publishes images, and notes who fetched them. */
final class Mirror implements AutoCloseable {
    /** For each download, {@code provider} or {@code node}. */
    final List<String> fetchers = new CopyOnWriteArrayList<>();

    final List<Map<String, List<String>>> headers = new CopyOnWriteArrayList<>();
    /** How many of the next answers end half-way. */
    final AtomicInteger breakOff = new AtomicInteger();
    /** Hangs up on nodes, like a firewall that keeps them from the internet. */
    volatile boolean hiddenFromNodes;

    volatile boolean hiddenFromProvider;

    private final Set<String> labelledAsPages = ConcurrentHashMap.newKeySet();

    private final Map<String, byte[]> files = new ConcurrentHashMap<>();
    private final HttpServer server;

    Mirror() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::serve);
        server.start();
    }

    String publish(String name, byte[] bytes) {
        files.put("/" + name, bytes);
        return url(name);
    }

    String publishPage(String name, byte[] bytes) {
        labelledAsPages.add("/" + name);
        return publish(name, bytes);
    }

    String url(String name) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + name;
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            boolean provider =
                    "pulumi-proxmox".equals(exchange.getRequestHeaders().getFirst("User-Agent"));
            String path = exchange.getRequestURI().getPath();
            if (labelledAsPages.contains(path))
                exchange.getResponseHeaders().add("Content-Type", "text/html; charset=utf-8");
            if (exchange.getRequestMethod().equals("HEAD")) {
                exchange.sendResponseHeaders(files.containsKey(path) ? 200 : 404, -1);
                return;
            }
            fetchers.add(provider ? "provider" : "node");
            headers.add(exchange.getRequestHeaders());
            if (provider ? hiddenFromProvider : hiddenFromNodes) return;
            byte[] bytes = files.get(path);
            exchange.sendResponseHeaders(bytes == null ? 404 : 200, bytes == null ? -1 : bytes.length);
            if (bytes == null) return;
            if (breakOff.getAndDecrement() > 0) {
                exchange.getResponseBody().write(bytes, 0, bytes.length / 2);
                throw new IOException("broken off on purpose");
            }
            exchange.getResponseBody().write(bytes);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
