package dev.pulumiproxmox.pve;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.Route;
import org.jspecify.annotations.Nullable;

/** What the API client and the image downloader have in common. */
final class HttpClients {
    private static final String PROXY_AUTHORIZATION = "Proxy-Authorization";

    private HttpClients() {}

    static OkHttpClient.Builder builder(Proxies proxies) {
        return new OkHttpClient.Builder()
                .protocols(List.of(Protocol.HTTP_1_1))
                .connectTimeout(Duration.ofSeconds(8))
                // A node gives up on another after 30 s. Wait longer than that, so that we receive its error.
                .readTimeout(Duration.ofSeconds(90))
                .writeTimeout(Duration.ofSeconds(90))
                .proxySelector(selector(proxies))
                .proxyAuthenticator((route, challenge) -> withProxyLogin(proxies, route, challenge));
    }

    static String basic(String userInfo) {
        return "Basic " + Base64.getEncoder().encodeToString(userInfo.getBytes(StandardCharsets.UTF_8));
    }

    /** Why a connection failed, without Java's class names. */
    static String describe(IOException failure) {
        if (failure instanceof UnknownHostException) return "the name does not resolve";
        if (failure instanceof SocketTimeoutException) return "no answer in time";
        if (failure instanceof ConnectException) {
            Throwable cause = failure.getCause() == null ? failure : failure.getCause();
            return String.valueOf(cause.getMessage());
        }
        String message = String.valueOf(failure.getMessage());
        return failure.getMessage() == null || message.startsWith("unexpected end of stream")
                ? "the connection was closed"
                : message;
    }

    private static @Nullable Request withProxyLogin(Proxies proxies, @Nullable Route route, Response challenge) {
        if (route == null || challenge.request().header(PROXY_AUTHORIZATION) != null) return null;
        return proxies.forUrl(route.address().url().uri())
                .map(URI::getUserInfo)
                .map(login -> challenge
                        .request()
                        .newBuilder()
                        .header(PROXY_AUTHORIZATION, basic(login))
                        .build())
                .orElse(null);
    }

    private static ProxySelector selector(Proxies proxies) {
        return new ProxySelector() {
            @Override
            public List<Proxy> select(URI url) {
                return List.of(proxies.forUrl(url).map(HttpClients::proxy).orElse(Proxy.NO_PROXY));
            }

            @Override
            public void connectFailed(URI url, SocketAddress address, IOException failure) {}
        };
    }

    private static Proxy proxy(URI proxy) {
        return new Proxy(
                proxy.getScheme().equals("http") ? Proxy.Type.HTTP : Proxy.Type.SOCKS,
                InetSocketAddress.createUnresolved(proxy.getHost(), Proxies.port(proxy)));
    }
}
