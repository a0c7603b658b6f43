package dev.pulumiproxmox.simulator.storage;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Digests;
import dev.pulumiproxmox.simulator.core.Row;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The appliance list, and a web server on loopback that stands in for Proxmox's download site. */
public final class Appliances implements AutoCloseable {
    private static final String EMPTY_TAR_ZST = "28b52ffd000003200000";
    private static final String SECTION = "system";

    private final Map<String, String> listedByPackage = new TreeMap<>();
    private final Map<String, byte[]> files = new HashMap<>();
    private @Nullable HttpServer server;

    public Appliances() {
        for (String name :
                List.of("debian-12-standard_12.12-1", "debian-13-standard_13.6-1", "ubuntu-24.04-standard_24.04-2")) {
            publish(name + "_amd64.tar.zst", HexFormat.of().parseHex(EMPTY_TAR_ZST));
        }
    }

    /**
     * Lists a file in place of its package's last version, which can still be downloaded.
     *
     * @param file a name of the form {@code PACKAGE_VERSION_ARCHITECTURE.tar.EXTENSION}
     */
    public synchronized void publish(String file, byte[] content) {
        listedByPackage.put(file.replaceFirst("_.*", ""), file);
        files.put(file, content.clone());
    }

    public synchronized List<Row> list() {
        String source = "http://127.0.0.1:" + server().getAddress().getPort() + "/images";
        return listedByPackage.entrySet().stream()
                .map(entry -> row(entry.getKey(), entry.getValue(), source))
                .toList();
    }

    private Row row(String name, String file, String source) {
        byte[] content = files.getOrDefault(file, new byte[0]);
        return Row.of("package", name)
                .with("template", file)
                .with("version", file.replaceFirst("^[^_]*_([^_]*)_.*", "$1"))
                .with("architecture", file.replaceFirst(".*_([^.]*)\\..*", "$1"))
                .with("os", name.replaceFirst("-[a-z]+$", ""))
                .with("type", "lxc")
                .with("section", SECTION)
                .with("headline", name)
                .with("source", source)
                .with("location", source + "/" + SECTION + "/" + file)
                .with("md5sum", Digests.of("md5", content))
                .with("sha512sum", Digests.of("sha512", content));
    }

    /** Most clusters are never asked for the list, so the server starts late. */
    private HttpServer server() {
        if (server == null) {
            try {
                server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            } catch (IOException e) {
                throw ApiError.failure("cannot serve the appliances: " + e.getMessage());
            }
            server.createContext("/", this::send);
            server.start();
        }
        return server;
    }

    private void send(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] content;
            synchronized (this) {
                content = files.get(exchange.getRequestURI().getPath().replaceFirst(".*/", ""));
            }
            if (content == null || exchange.getRequestMethod().equals("HEAD")) {
                exchange.sendResponseHeaders(content == null ? 404 : 200, -1);
            } else {
                exchange.sendResponseHeaders(200, content.length);
                exchange.getResponseBody().write(content);
            }
        }
    }

    @Override
    public void close() {
        HttpServer started;
        synchronized (this) {
            started = server;
        }
        if (started != null) started.stop(0);
    }
}
