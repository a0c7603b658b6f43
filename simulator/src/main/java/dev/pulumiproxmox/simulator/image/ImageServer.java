package dev.pulumiproxmox.simulator.image;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Serves one disk image under every name, on loopback: the only place that the simulator downloads from. */
public final class ImageServer implements AutoCloseable {
    private static final int CLUSTER = 1 << 16;

    private final HttpServer server;
    private final Path image;

    public ImageServer(Path image) throws IOException {
        this.image = image;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::send);
        server.start();
    }

    /** Serves the file that is named, or else an empty 2 GiB image, and prints its URL. */
    public static void main(String[] args) throws IOException {
        Path image = args.length > 0 ? Path.of(args[0]) : Files.createTempFile("blank", ".qcow2");
        if (args.length == 0) {
            Files.write(image, blankQcow2(2)).toFile().deleteOnExit();
        }
        System.out.println(new ImageServer(image).url("debian.qcow2"));
    }

    /** An empty disk in qcow2 version 2: a header, a refcount table, its one block, and the L1 table. */
    public static byte[] blankQcow2(int gibibytes) {
        ByteBuffer file = ByteBuffer.allocate(4 * CLUSTER)
                .putInt(0, 0x514649fb)
                .putInt(4, 2)
                .putInt(20, Integer.numberOfTrailingZeros(CLUSTER))
                .putLong(24, (long) gibibytes << 30)
                .putInt(36, 2 * gibibytes)
                .putLong(40, 3L * CLUSTER)
                .putLong(48, CLUSTER)
                .putInt(56, 1)
                .putLong(CLUSTER, 2L * CLUSTER)
                .putLong(2 * CLUSTER, 0x0001_0001_0001_0001L);
        return file.array();
    }

    public String url(String fileName) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + fileName;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void send(HttpExchange exchange) throws IOException {
        try (exchange) {
            if (exchange.getRequestMethod().equals("HEAD")) {
                exchange.getResponseHeaders().set("Content-Length", Long.toString(Files.size(image)));
                exchange.sendResponseHeaders(200, -1);
            } else {
                exchange.sendResponseHeaders(200, Files.size(image));
                Files.copy(image, exchange.getResponseBody());
            }
        }
    }
}
