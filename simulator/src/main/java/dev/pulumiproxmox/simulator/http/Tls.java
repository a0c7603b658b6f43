package dev.pulumiproxmox.simulator.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pulumiproxmox.simulator.core.Digests;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.HexFormat;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A cluster CA and the loopback certificate that it signed. Made once in a JVM; the keys never leave memory. */
public record Tls(SSLContext context, String fingerprint, String caPem) {
    private static final String CA_NAME = "Proxmox VE simulator CA";
    private static final String ECDSA_WITH_SHA256 = "300a06082a8648ce3d040302";
    private static final String COMMON_NAME = "0603550403";
    private static final String CRITICAL_IS_CA = "300f0603551d130101ff040530030101ff";
    private static final String CRITICAL_SIGNS_CERTIFICATES = "300e0603551d0f0101ff040403020106";
    private static final String FOR_SERVERS = "30130603551d25040c300a06082b06010505070301";
    private static final String SUBJECT_KEY_ID = "0603551d0e";
    private static final String AUTHORITY_KEY_ID = "0603551d23";
    private static final String ALTERNATIVE_NAMES = "0603551d11";

    public static final Tls SHARED = create();

    private static Tls create() {
        try {
            var generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(256);
            KeyPair caKeys = generator.generateKeyPair();
            KeyPair nodeKeys = generator.generateKeyPair();
            byte[] keyId = Der.hex(Digests.of("sha1", caKeys.getPublic().getEncoded()));
            Certificate ca = sign(
                    CA_NAME,
                    caKeys,
                    caKeys,
                    Der.hex(CRITICAL_IS_CA + CRITICAL_SIGNS_CERTIFICATES),
                    extension(SUBJECT_KEY_ID, Der.octets(keyId)));
            Certificate node = sign(
                    "localhost",
                    nodeKeys,
                    caKeys,
                    Der.hex(FOR_SERVERS),
                    extension(AUTHORITY_KEY_ID, Der.sequence(Der.tagged(0x80, keyId))),
                    extension(
                            ALTERNATIVE_NAMES,
                            Der.sequence(
                                    Der.tagged(0x82, "localhost".getBytes(UTF_8)),
                                    Der.tagged(0x87, new byte[] {127, 0, 0, 1}))));
            return new Tls(
                    context(nodeKeys, node, ca),
                    HexFormat.ofDelimiter(":")
                            .withUpperCase()
                            .formatHex(Der.hex(Digests.of("sha256", node.getEncoded()))),
                    "-----BEGIN CERTIFICATE-----\n"
                            + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(ca.getEncoded())
                            + "\n-----END CERTIFICATE-----\n");
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("cannot make the simulator's certificate", e);
        }
    }

    /** Like pveproxy, it sends the node's certificate without the CA's. */
    private static SSLContext context(KeyPair keys, Certificate node, Certificate ca)
            throws GeneralSecurityException, IOException {
        // JKS, because PKCS12 spends a good part of a second on protecting a key that is never written out.
        var store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("node", keys.getPrivate(), new char[0], new Certificate[] {node});
        store.setCertificateEntry("ca", ca);
        var keyManagers = KeyManagerFactory.getInstance("SunX509");
        keyManagers.init(store, new char[0]);
        var trustManagers = TrustManagerFactory.getInstance("PKIX");
        trustManagers.init(store);
        var context = SSLContext.getInstance("TLS");
        context.init(keyManagers.getKeyManagers(), trustManagers.getTrustManagers(), null);
        return context;
    }

    private static Certificate sign(String subject, KeyPair keys, KeyPair caKeys, byte[]... extensions)
            throws GeneralSecurityException {
        byte[] content = Der.sequence(
                Der.hex("a003020102"), // Version 3.
                Der.tagged(0x02, new BigInteger(63, new SecureRandom()).toByteArray()),
                Der.hex(ECDSA_WITH_SHA256),
                name(CA_NAME),
                Der.sequence(day(-1), day(365)),
                name(subject),
                keys.getPublic().getEncoded(),
                Der.tagged(0xa3, Der.sequence(extensions)));
        var signature = Signature.getInstance("SHA256withECDSA");
        signature.initSign(caKeys.getPrivate());
        signature.update(content);
        byte[] signed =
                Der.sequence(content, Der.hex(ECDSA_WITH_SHA256), Der.tagged(0x03, new byte[1], signature.sign()));
        return CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(signed));
    }

    private static byte[] extension(String id, byte[] value) {
        return Der.sequence(Der.hex(id), Der.octets(value));
    }

    private static byte[] name(String commonName) {
        return Der.sequence(
                Der.tagged(0x31, Der.sequence(Der.hex(COMMON_NAME), Der.tagged(0x0c, commonName.getBytes(UTF_8)))));
    }

    private static byte[] day(int fromToday) {
        var utcTime = DateTimeFormatter.ofPattern("yyMMddHHmmss'Z'").withZone(ZoneOffset.UTC);
        return Der.tagged(
                0x17,
                utcTime.format(Instant.now().plus(Duration.ofDays(fromToday))).getBytes(UTF_8));
    }
}
