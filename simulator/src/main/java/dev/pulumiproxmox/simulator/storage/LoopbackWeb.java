package dev.pulumiproxmox.simulator.storage;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.regex.Pattern;

/** Fetches URLs from this machine's loopback interface, and from nowhere else. */
public final class LoopbackWeb {
    private static final int MAX_REDIRECTS = 10;
    /** Judged by spelling, so that no other name is even looked up. */
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");

    private LoopbackWeb() {}

    /** The answer after redirects, whatever its status. */
    public static HttpURLConnection open(String method, String url) throws IOException {
        try {
            URI uri = URI.create(url);
            for (int redirects = 0; redirects < MAX_REDIRECTS; redirects++) {
                if (!LOOPBACK.matcher(String.valueOf(uri.getHost())).matches()
                        || !uri.getScheme().startsWith("http")) {
                    throw new IOException("the simulator fetches from loopback only, not from " + uri.getHost());
                }
                var connection = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
                connection.setInstanceFollowRedirects(false);
                connection.setRequestMethod(method);
                if (connection.getResponseCode() / 100 != 3 || connection.getHeaderField("Location") == null) {
                    return connection;
                }
                uri = uri.resolve(connection.getHeaderField("Location"));
                connection.disconnect();
            }
            throw new IOException("too many redirects");
        } catch (IllegalArgumentException e) {
            throw new IOException("not a valid URL", e);
        }
    }
}
