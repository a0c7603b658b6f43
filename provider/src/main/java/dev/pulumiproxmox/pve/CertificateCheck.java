package dev.pulumiproxmox.pve;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.HexFormat;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/** Applies a {@link Trust} to a TLS handshake, and explains a refusal with the fingerprint that it saw. */
final class CertificateCheck implements X509TrustManager {
    /** It is unchecked so that a host name verifier can throw it. The TLS layer wraps it as a cause. */
    static final class Untrusted extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Untrusted(String problem, Certificate seen, String fix) {
            super("its TLS certificate " + problem + ". Its SHA-256 fingerprint is " + fingerprint(seen)
                    + ". If the node shows the same one (System > Certificates), add it to tlsFingerprints; or " + fix);
        }
    }

    private final Trust trust;

    private CertificateCheck(Trust trust) {
        this.trust = trust;
    }

    static OkHttpClient install(Trust trust, OkHttpClient.Builder builder) {
        var check = new CertificateCheck(trust);
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(new KeyManager[0], new TrustManager[] {check}, null);
            builder.sslSocketFactory(context.getSocketFactory(), check);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This Java has no TLS", e);
        }
        HostnameVerifier standard = builder.build().hostnameVerifier();
        return builder.hostnameVerifier((host, session) -> check.verifyName(standard, host, session))
                .build();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        if (acceptsAsItIs(chain[0])) return;
        if (!trust.fingerprints().isEmpty() && trust.authorities().isEmpty()) {
            throw new CertificateException(new Untrusted(
                    "is not one of tlsFingerprints", chain[0], "set caCertificate, which outlasts renewals"));
        }
        try {
            authorities().checkServerTrusted(chain, authType);
        } catch (GeneralSecurityException | IOException e) {
            String problem = chain[0].getNotAfter().toInstant().isBefore(Instant.now())
                    ? "has expired"
                    : trust.authorities().isEmpty() ? "is not trusted" : "is not trusted by caCertificate";
            throw new CertificateException(
                    new Untrusted(problem, chain[0], "set caCertificate to the text of /etc/pve/pve-root-ca.pem"));
        }
    }

    private boolean verifyName(HostnameVerifier standard, String host, SSLSession session) {
        try {
            Certificate seen = session.getPeerCertificates()[0];
            if (acceptsAsItIs(seen) || standard.verify(host, session)) return true;
            throw new Untrusted(
                    "is not made out to " + host, seen, "use a name that the certificate holds as endpoint");
        } catch (SSLPeerUnverifiedException e) {
            return false;
        }
    }

    private boolean acceptsAsItIs(Certificate certificate) {
        return trust.insecure() || trust.fingerprints().contains(fingerprint(certificate));
    }

    private X509TrustManager authorities() throws GeneralSecurityException, IOException {
        @Nullable KeyStore store = null;
        if (!trust.authorities().isEmpty()) {
            store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (X509Certificate authority : trust.authorities()) {
                store.setCertificateEntry(fingerprint(authority), authority);
            }
        }
        var factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return (X509TrustManager) factory.getTrustManagers()[0];
    }

    private static String fingerprint(Certificate certificate) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded());
            return HexFormat.ofDelimiter(":").withUpperCase().formatHex(digest);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("A parsed certificate has an encoding", e);
        }
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw new CertificateException("This is a client");
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }
}
