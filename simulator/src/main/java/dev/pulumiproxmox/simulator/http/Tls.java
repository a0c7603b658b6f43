package dev.pulumiproxmox.simulator.http;

import dev.pulumiproxmox.simulator.core.Digests;
import java.security.cert.CertificateEncodingException;
import java.time.Duration;
import java.time.Instant;
import javax.net.ssl.SSLContext;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;

/** A cluster CA and the loopback certificate that it signed. They are made once in a JVM, and never written to disk. */
public record Tls(SSLContext context, String fingerprint, String caPem) {
    public static final Tls SHARED = create();

    private static Tls create() {
        HeldCertificate ca =
                certificate("Proxmox VE simulator CA").certificateAuthority(0).build();
        // A node's own key is RSA, which costs a client less than the default, a curve.
        HeldCertificate node = certificate("localhost")
                .rsa2048()
                .addSubjectAlternativeName("localhost")
                .addSubjectAlternativeName("127.0.0.1")
                .signedBy(ca)
                .build();
        // Like pveproxy, it sends the node's certificate without the CA's.
        SSLContext context = new HandshakeCertificates.Builder()
                .heldCertificate(node)
                .addTrustedCertificate(ca.certificate())
                .build()
                .sslContext();
        try {
            return new Tls(context, Digests.fingerprint(node.certificate().getEncoded()), ca.certificatePem());
        } catch (CertificateEncodingException e) {
            throw new IllegalStateException("cannot encode the simulator's certificate", e);
        }
    }

    private static HeldCertificate.Builder certificate(String commonName) {
        Instant now = Instant.now();
        return new HeldCertificate.Builder()
                .commonName(commonName)
                .validityInterval(
                        now.minus(Duration.ofDays(1)).toEpochMilli(),
                        now.plus(Duration.ofDays(365)).toEpochMilli());
    }
}
