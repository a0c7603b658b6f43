package dev.pulumiproxmox.simulator.export;

import dev.pulumiproxmox.simulator.core.Digests;
import dev.pulumiproxmox.simulator.core.Text;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import okhttp3.tls.HandshakeCertificates;
import org.jspecify.annotations.Nullable;

/**
 * Which certificates a real cluster may show: one with a given fingerprint, or one that a given authority signed for its
 * name. With neither, Java's own authorities count. Any way to verify takes precedence over {@code insecure}.
 */
final class ServerTrust implements X509TrustManager {
    private final List<String> fingerprints;
    private final boolean acceptsAny;
    private final @Nullable X509TrustManager authorities;
    private final SSLSocketFactory sockets;
    private volatile String shown = "";
    private volatile @Nullable String refusal;

    ServerTrust(String fingerprintList, @Nullable Path caCertificate, boolean insecure) throws IOException {
        fingerprints = List.of(fingerprintList.split("[,;\\n]", -1)).stream()
                .filter(one -> !one.isBlank())
                .map(ServerTrust::digits)
                .toList();
        acceptsAny = insecure && fingerprints.isEmpty() && caCertificate == null;
        var trusted = new HandshakeCertificates.Builder();
        if (caCertificate == null) {
            trusted.addPlatformTrustedCertificates();
        } else {
            read(caCertificate).forEach(authority -> trusted.addTrustedCertificate((X509Certificate) authority));
        }
        authorities = caCertificate != null || fingerprints.isEmpty()
                ? trusted.build().trustManager()
                : null;
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {this}, null);
            sockets = context.getSocketFactory();
        } catch (GeneralSecurityException e) {
            throw new IOException("cannot set up TLS", e);
        }
    }

    void applyTo(HttpsURLConnection connection) {
        connection.setSSLSocketFactory(sockets);
        // Java asks this only if the certificate does not list the host.
        connection.setHostnameVerifier((host, session) -> {
            if (!needsNoAuthority()) {
                refuse("does not list the name " + host);
            }
            return needsNoAuthority();
        });
    }

    /** Why a certificate was refused, if one was. */
    Optional<String> refusal() {
        return Optional.ofNullable(refusal);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        shown = Digests.fingerprint(chain[0].getEncoded());
        if (needsNoAuthority()) {
            return;
        }
        try {
            if (authorities == null) {
                throw new CertificateException("another fingerprint");
            }
            authorities.checkServerTrusted(chain, authType);
        } catch (CertificateException e) {
            refuse("is not trusted");
            throw e;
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

    private boolean needsNoAuthority() {
        return acceptsAny || fingerprints.contains(digits(shown));
    }

    private void refuse(String cause) {
        refusal = "its certificate " + cause + ". Its fingerprint is " + shown + ". If the node shows the same under"
                + " System > Certificates, put it in PROXMOX_VE_TLS_FINGERPRINT.";
    }

    /** Also takes the line that {@code openssl x509 -fingerprint -sha256} prints. */
    private static String digits(String fingerprint) {
        String digits = Text.lower(fingerprint.strip()).replaceAll("^sha-?256( fingerprint)?[:=]|[:\\s]", "");
        if (!digits.matches("\\p{XDigit}{64}")) {
            throw new IllegalArgumentException("PROXMOX_VE_TLS_FINGERPRINT is not a SHA-256 fingerprint. Copy its 32"
                    + " pairs of digits from the node's System > Certificates.");
        }
        return digits;
    }

    private static Collection<? extends Certificate> read(Path pem) throws IOException {
        try (var in = new FileInputStream(pem.toFile())) {
            var certificates = CertificateFactory.getInstance("X.509").generateCertificates(in);
            if (certificates.isEmpty()) {
                throw new CertificateException("empty");
            }
            return certificates;
        } catch (CertificateException e) {
            throw new IOException(pem + " holds no PEM certificate", e);
        }
    }
}
