package dev.pulumiproxmox.pve;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManager;

/** Does the slow part of a process's first request ahead of it, while the engine is still busy with the program. */
public final class WarmUp {
    private WarmUp() {}

    /** Writes a TLS greeting into memory, for which Java loads its ciphers and works out its curves. Sends nothing. */
    public static void run() {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(new KeyManager[0], new TrustManager[0], null);
            SSLEngine tls = context.createSSLEngine();
            tls.setUseClientMode(true);
            tls.wrap(
                    ByteBuffer.allocate(0), ByteBuffer.allocate(tls.getSession().getPacketBufferSize()));
        } catch (GeneralSecurityException | SSLException ignored) {
            // The first request meets the same fault, and reports it with its resource.
        }
    }
}
