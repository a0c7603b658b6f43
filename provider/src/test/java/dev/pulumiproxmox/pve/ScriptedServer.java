package dev.pulumiproxmox.pve;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** A loopback server that gives prepared HTTP answers, for what a well-behaved Proxmox never does. */
final class ScriptedServer implements AutoCloseable {
    /** Reads the request, and never answers. */
    static final String SILENCE = "silence";

    final List<String> requests = new CopyOnWriteArrayList<>();
    final CompletableFuture<Void> hungUp = new CompletableFuture<>();
    private final ServerSocket socket = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Queue<String> answers;

    /** It closes the connection after each answer. An empty answer is none. */
    ScriptedServer(String... answers) throws IOException {
        this.answers = new ConcurrentLinkedQueue<>(List.of(answers));
        var thread = new Thread(this::serve);
        thread.setDaemon(true);
        thread.start();
    }

    static String answer(String statusAndHeaders, String body) {
        return "HTTP/1.1 " + statusAndHeaders + "\r\nConnection: close\r\nContent-Length: " + body.length() + "\r\n\r\n"
                + body;
    }

    static String data(String json) {
        return answer("200 OK", "{\"data\":" + json + "}");
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + socket.getLocalPort());
    }

    private void serve() {
        while (!socket.isClosed()) {
            try (Socket client = socket.accept()) {
                var in = new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1));
                var request = new StringBuilder();
                int length = 0;
                for (String line = in.readLine(); line != null && !line.isEmpty(); line = in.readLine()) {
                    request.append(line).append('\n');
                    if (line.startsWith("Content-Length: ")) length = Integer.parseInt(line.substring(16));
                }
                for (int next; length-- > 0 && (next = in.read()) >= 0; ) request.append((char) next);
                requests.add(request.toString());
                String answer = answers.remove();
                if (answer.equals(SILENCE)) in.transferTo(Writer.nullWriter());
                else client.getOutputStream().write(answer.getBytes(ISO_8859_1));
            } catch (IOException e) {
                continue;
            }
            hungUp.complete(null);
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
