package dev.pulumiproxmox.simulator.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pulumiproxmox.simulator.core.Timeline;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** HTTP/1.1 on loopback. The JDK's server will not do, because Proxmox puts its errors in the reason phrase. */
public final class HttpServer implements AutoCloseable {
    private final ServerSocket listener;
    private final Handler handler;
    private final Set<Socket> connections = ConcurrentHashMap.newKeySet();
    private final Thread acceptor = Timeline.daemon(this::accept);
    private final @Nullable SSLContext tls;

    public interface Handler {
        /** Throwing hangs up without an answer. */
        Response answer(Request request) throws IOException;
    }

    /** Port 0 takes any free one. Without {@code tls} it speaks plain HTTP. */
    public HttpServer(int port, @Nullable SSLContext tls, Handler handler) throws IOException {
        this.listener = new ServerSocket(port, 256, InetAddress.getLoopbackAddress());
        this.tls = tls;
        this.handler = handler;
        acceptor.start();
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Binds the port of this server, once it is closed, without listening on it. */
    public Socket reservePort() {
        var socket = new Socket();
        try {
            socket.setReuseAddress(true);
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port()));
            return socket;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            listener.close();
            // The port is only free once the blocked accept has returned.
            acceptor.join();
            for (Socket connection : connections) {
                connection.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void accept() {
        try {
            while (true) {
                Socket connection = listener.accept();
                connections.add(connection);
                Timeline.daemon(() -> serve(connection)).start();
            }
        } catch (IOException closed) {
            // That is how close() ends the loop.
        }
    }

    private void serve(Socket connection) {
        try (connection;
                Socket socket =
                        tls == null ? connection : tls.getSocketFactory().createSocket(connection, null, true)) {
            connection.setTcpNoDelay(true);
            var in = new BufferedInputStream(socket.getInputStream());
            var out = new BufferedOutputStream(socket.getOutputStream());
            HttpHead head;
            do {
                head = HttpHead.read(in);
                if (head.header("expect").equalsIgnoreCase("100-continue")) {
                    out.write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(UTF_8));
                    out.flush();
                }
                var request = new Request(head, in);
                Response response = handler.answer(request);
                request.drain();
                response.write(out, !request.method().equals("HEAD"));
            } while (!head.header("connection").equalsIgnoreCase("close"));
        } catch (IOException ended) {
            // One side hung up, which is how every connection ends.
        } finally {
            connections.remove(connection);
        }
    }
}
