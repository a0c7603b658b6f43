package dev.pulumiproxmox.pve;

import java.io.IOException;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import okhttp3.Call;
import okhttp3.ConnectionPool;
import okhttp3.FormBody;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Sends a request exactly once, and on failure tells whether any of it left this machine. */
final class SingleAttempt {
    /** Only the answer tells whether a write happened, so it is worth a short wait even after a cancellation. */
    private static final Duration WRITE_GRACE = Duration.ofSeconds(5);

    /** No HTTP answer came. */
    static final class Broken extends Exception {
        private static final long serialVersionUID = 1L;

        enum When {
            STALE_CONNECTION,
            UNTRUSTED,
            BEFORE_SENDING,
            AFTER_SENDING
        }

        final When when;

        Broken(When when, @Nullable String reason) {
            super(reason, null, false, false);
            this.when = when;
        }
    }

    /** How far a call has come. */
    private static final class Stage {
        Broken.When reached = Broken.When.BEFORE_SENDING;
        Runnable connected = () -> {};
    }

    private final OkHttpClient client;
    private final HandshakeGate handshakes = new HandshakeGate(Duration.ofMillis(400));
    private final AtomicReference<@Nullable SocketEnds> lastConnection = new AtomicReference<>();
    private final Map<String, String> headers;
    private final Map<URI, HttpUrl> roots = new ConcurrentHashMap<>();

    SingleAttempt(ClientSettings settings) {
        headers = settings.headers();
        client = CertificateCheck.install(
                settings.trust(),
                HttpClients.builder(settings.proxies())
                        .retryOnConnectionFailure(false)
                        .followRedirects(false)
                        // Proxmox closes a connection that has been idle for 5 s.
                        .connectionPool(new ConnectionPool(64, 4, TimeUnit.SECONDS))
                        .addNetworkInterceptor(this::sendOnce));
    }

    Reply send(
            CallContext context,
            URI endpoint,
            ApiRequest request,
            Map<String, String> login,
            @Nullable RequestBody upload)
            throws Broken {
        var stage = new Stage();
        var http = new Request.Builder()
                .url(url(endpoint, request))
                .method(request.method(), upload != null ? upload : form(request))
                .tag(Stage.class, stage)
                .header("User-Agent", "pulumi-proxmox");
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.putAll(headers);
        // A proxy's cookie and the ticket must share one header.
        login.forEach((name, value) -> all.merge(name, value, (proxy, ticket) -> proxy + "; " + ticket));
        all.forEach(http::header);
        Call call = client.newCall(http.build());
        Duration grace = request.isRead() || upload != null ? Duration.ZERO : WRITE_GRACE;
        stage.connected = handshakes.enter();
        try (var unused = new CallGuard(call, context, grace);
                Response response = call.execute()) {
            return Reply.read(response);
        } catch (CertificateCheck.Untrusted e) {
            throw new Broken(Broken.When.UNTRUSTED, e.getMessage());
        } catch (IOException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof CertificateCheck.Untrusted) {
                    throw new Broken(Broken.When.UNTRUSTED, cause.getMessage());
                }
            }
            throw new Broken(stage.reached, HttpClients.describe(e));
        } finally {
            stage.connected.run();
        }
    }

    private Response sendOnce(Interceptor.Chain chain) throws IOException {
        Stage stage = Objects.requireNonNull(chain.request().tag(Stage.class));
        stage.connected.run();
        Socket socket = Objects.requireNonNull(chain.connection()).socket();
        boolean isDirect =
                Objects.requireNonNull(chain.connection()).route().proxy().type() == Proxy.Type.DIRECT;
        lastConnection.set(isDirect ? new SocketEnds(socket.getLocalAddress(), socket.getInetAddress()) : null);
        // Without this, the end of an upload and a connection's first request wait for a delayed acknowledgement.
        socket.setTcpNoDelay(true);
        if (!chain.request().method().equals("GET")) {
            stage.reached = Broken.When.STALE_CONNECTION;
            requireOpen(socket);
        }
        stage.reached = Broken.When.AFTER_SENDING;
        // OkHttp repeats any request that is answered by 503 with "Retry-After: 0".
        return chain.proceed(chain.request())
                .newBuilder()
                .removeHeader("Retry-After")
                .build();
    }

    /** A write into a connection that the server has closed would look like one whose reply was lost. */
    private static void requireOpen(Socket socket) throws IOException {
        int timeout = socket.getSoTimeout();
        socket.setSoTimeout(1);
        try {
            int unexpected = socket.getInputStream().read();
            throw new IOException(unexpected < 0 ? "the connection was closed" : "the server spoke out of turn");
        } catch (SocketTimeoutException silent) {
            socket.setSoTimeout(timeout);
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    private static HttpUrl apiRoot(URI endpoint) {
        return HttpUrl.get(endpoint.toString())
                .newBuilder()
                .addPathSegments("api2/json")
                .build();
    }

    private HttpUrl url(URI endpoint, ApiRequest request) {
        HttpUrl.Builder url =
                roots.computeIfAbsent(endpoint, SingleAttempt::apiRoot).newBuilder();
        request.path().segments().forEach(url::addPathSegment);
        if (!request.hasBody()) request.parameters().forEach(url::addQueryParameter);
        return url.build();
    }

    private static @Nullable RequestBody form(ApiRequest request) {
        if (!request.hasBody()) return null;
        var form = new FormBody.Builder();
        request.parameters().forEach(form::add);
        request.arrays().forEach((name, items) -> items.forEach(item -> form.add(name, item)));
        return form.build();
    }

    /** Empty if the last request went through a proxy. */
    Optional<SocketEnds> lastConnection() {
        return Optional.ofNullable(lastConnection.get());
    }

    /** If one idle connection was closed, the others of the same age were closed too. */
    void dropIdleConnections() {
        client.connectionPool().evictAll();
    }
}
