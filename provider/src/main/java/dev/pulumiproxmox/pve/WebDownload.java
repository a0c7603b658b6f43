package dev.pulumiproxmox.pve;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import javax.net.ssl.SSLHandshakeException;
import okhttp3.Call;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Fetches a file from the web, with none of the cluster's credentials, headers or trust. */
public final class WebDownload {
    private static final int ATTEMPTS = 3;
    private static final String PURPOSE = "download the image";

    /** Gives an empty place to write to, once for each attempt. */
    public interface Target {
        OutputStream begin() throws IOException;
    }

    /** The server has refused, and would refuse again. */
    private static final class Denied extends IOException {
        private static final long serialVersionUID = 1L;

        Denied(String reason) {
            super(reason);
        }
    }

    private final OkHttpClient client;

    public WebDownload(Proxies proxies) {
        client = HttpClients.builder(proxies).build();
    }

    /**
     * Starts afresh when a transfer breaks off.
     *
     * @throws IOException with a message that holds nothing of the URL, which may be secret
     */
    public void fetch(CallContext context, String url, Target target) throws IOException {
        HttpUrl parsed = HttpUrl.parse(url);
        if (parsed == null) throw new IOException("its URL is not valid");
        // The checksum is of the bytes as published, so the transport must not unpack them.
        var request = new Request.Builder()
                .url(parsed)
                .header("Accept-Encoding", "identity")
                .header("User-Agent", "pulumi-proxmox");
        if (!parsed.username().isEmpty()) {
            request.header("Authorization", HttpClients.basic(parsed.username() + ":" + parsed.password()));
        }
        context.progress(PURPOSE);
        Retry retry = Retry.upTo(ATTEMPTS, Backoff.linear(400), context);
        while (true) {
            try {
                attempt(context, client.newCall(request.build()), target);
                return;
            } catch (SSLHandshakeException e) {
                throw new IOException("this machine does not trust the server's TLS certificate", e);
            } catch (IOException e) {
                context.check("the provider to " + PURPOSE);
                if (e instanceof Denied || retry.isLast()) throw new IOException(HttpClients.describe(e), e);
                retry.pause("the provider to " + PURPOSE);
            } catch (IllegalArgumentException unusableProxy) {
                throw new IOException(unusableProxy.getMessage(), unusableProxy);
            }
        }
    }

    private static void attempt(CallContext context, Call call, Target target) throws IOException {
        try (var unused = new CallGuard(call, context, Duration.ZERO);
                Response response = call.execute()) {
            String answer = ("the server answered " + response.code() + " " + response.message()).strip();
            if (response.code() >= 500 || response.code() == 429) throw new IOException(answer);
            if (response.code() != 200) throw new Denied(answer);
            ProgressCopier.copy(
                    context,
                    PURPOSE,
                    response.body().contentLength(),
                    response.body().byteStream(),
                    target.begin());
        }
    }
}
