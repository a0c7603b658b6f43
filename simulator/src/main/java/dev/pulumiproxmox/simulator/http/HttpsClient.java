package dev.pulumiproxmox.simulator.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import javax.net.SocketFactory;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Sends requests to a simulator exactly as given, malformed ones too, and shows the reason phrase. */
public final class HttpsClient implements AutoCloseable {
    private final int port;
    private final SocketFactory sockets;
    private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();

    private record Connection(Socket socket, InputStream in) {}

    public HttpsClient(int port) {
        this(port, Tls.SHARED.context());
    }

    /** Without {@code tls} it speaks plain HTTP. */
    public HttpsClient(int port, @Nullable SSLContext tls) {
        this.port = port;
        this.sockets = tls == null ? SocketFactory.getDefault() : tls.getSocketFactory();
    }

    /** Adds the body's length, unless the headers name a transfer encoding. */
    public Response send(String method, String target, Map<String, String> headers, byte[] body) throws IOException {
        var head = new StringBuilder(method + " " + target + " HTTP/1.1\r\nHost: localhost\r\n");
        headers.forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
        if (!headers.containsKey("Transfer-Encoding")) {
            head.append("Content-Length: " + body.length + "\r\n");
        }
        Connection connection = idle.poll();
        if (connection == null) {
            connection = connect();
        }
        try {
            var out = new BufferedOutputStream(connection.socket().getOutputStream());
            out.write((head + "\r\n").getBytes(UTF_8));
            out.write(body);
            out.flush();
            HttpHead answer = HttpHead.read(connection.in());
            byte[] content = connection.in().readNBytes((int) answer.contentLength());
            idle.push(connection);
            return new Response(
                    Integer.parseInt(answer.field(1)), answer.field(2), answer.header("content-type"), content);
        } catch (IOException e) {
            connection.socket().close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
            connection.socket().close();
        }
    }

    private Connection connect() throws IOException {
        Socket socket = sockets.createSocket(InetAddress.getLoopbackAddress(), port);
        socket.setTcpNoDelay(true);
        return new Connection(socket, new BufferedInputStream(socket.getInputStream()));
    }
}
