package dev.pulumiproxmox.e2e.objects.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.pulumiproxmox.simulator.core.Digests;
import dev.pulumiproxmox.simulator.http.HttpServer;
import dev.pulumiproxmox.simulator.http.Request;
import dev.pulumiproxmox.simulator.http.Response;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import okhttp3.ConnectionPool;
import okhttp3.OkHttpClient;
import okhttp3.RequestBody;

/** Stands on loopback between the provider and one cluster, simulated or real. It lists the writes, and can lose a reply. */
final class LossyProxy implements AutoCloseable {
    private final String endpoint;
    private final String token;
    private final OkHttpClient client;
    private final HttpServer server;
    private final List<String> writes = new CopyOnWriteArrayList<>();
    private volatile int lost;

    LossyProxy(String endpoint, String token, String fingerprint) throws IOException, GeneralSecurityException {
        this.endpoint = endpoint.replaceFirst("/+$", "");
        this.token = token;
        var trust = new PinnedCertificate(fingerprint);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, new TrustManager[] {trust}, null);
        client = new OkHttpClient.Builder()
                .sslSocketFactory(tls.getSocketFactory(), trust)
                .hostnameVerifier((host, session) -> true)
                .proxy(Proxy.NO_PROXY)
                .followRedirects(false)
                .retryOnConnectionFailure(false)
                // Proxmox closes a connection that has been idle for 5 s.
                .connectionPool(new ConnectionPool(4, 2, TimeUnit.SECONDS))
                .readTimeout(Duration.ofMinutes(1))
                .build();
        server = new HttpServer(0, null, this::forward);
    }

    Map<String, String> environment() {
        return Map.of("PROXMOX_VE_ENDPOINT", "http://127.0.0.1:" + server.port(), "PROXMOX_VE_API_TOKEN", token);
    }

    /** Starts a new list of writes, and hangs up on the nth once the cluster has done it. With 0 it loses none. */
    void loseReplyTo(int nth) {
        writes.clear();
        lost = nth;
    }

    List<String> writes() {
        return List.copyOf(writes);
    }

    /** Reads from the cluster without the provider. The result is missing if Proxmox says that the object is. */
    JsonNode get(String path) {
        try {
            Response answer = send(new okhttp3.Request.Builder()
                    .url(endpoint + "/api2/json" + path)
                    .header("Authorization", "PVEAPIToken=" + token));
            JsonNode body = answer.json();
            if (answer.status() == 200) return body.path("data");
            if (body.toString().matches("(?i).*(no such|does not exist|not found).*")) return MissingNode.getInstance();
            throw new AssertionError("GET " + path + " failed: " + answer.status() + " " + answer.reason());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Response forward(Request request) throws IOException {
        String method = request.method();
        byte[] body = request.read(Integer.MAX_VALUE);
        var upstream = new okhttp3.Request.Builder()
                .url(endpoint + request.path() + (request.query().isEmpty() ? "" : "?" + request.query()))
                .method(method, method.matches("POST|PUT") ? RequestBody.create(body) : null);
        for (String name : List.of("authorization", "content-type")) {
            if (!request.head().header(name).isEmpty())
                upstream.header(name, request.head().header(name));
        }
        Response answer = send(upstream);
        if (!method.equals("GET") && count(method + " " + request.path()) == lost) {
            throw new IOException("reply lost on purpose");
        }
        return answer;
    }

    private synchronized int count(String write) {
        writes.add(write);
        return writes.size();
    }

    private Response send(okhttp3.Request.Builder request) throws IOException {
        try (okhttp3.Response answer = client.newCall(request.build()).execute()) {
            return new Response(
                    answer.code(),
                    answer.message(),
                    answer.header("Content-Type", "text/plain"),
                    answer.body().bytes());
        }
    }

    @Override
    public void close() {
        server.close();
        client.connectionPool().evictAll();
    }

    private record PinnedCertificate(String fingerprint) implements X509TrustManager {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            String shown = Digests.fingerprint(chain[0].getEncoded());
            if (!shown.equalsIgnoreCase(fingerprint)) {
                throw new CertificateException("the cluster's certificate has the fingerprint " + shown);
            }
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            throw new CertificateException("this is a client");
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
