package dev.pulumiproxmox.simulator.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

public final class Digests {
    private Digests() {}

    public static String sha1(String content) {
        return of("sha1", content.getBytes(UTF_8));
    }

    /** The digest in hex, under an algorithm as Proxmox spells it, such as {@code sha256}. */
    public static String of(String algorithm, byte[] content) {
        return HexFormat.of().formatHex(named(algorithm).digest(content));
    }

    public static String of(String algorithm, Path file) throws IOException {
        var digest = named(algorithm);
        try (var in = new DigestInputStream(Files.newInputStream(file), digest)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    /** SHA-256, written as Proxmox writes a certificate's fingerprint. */
    public static String fingerprint(byte[] content) {
        return HexFormat.ofDelimiter(":")
                .withUpperCase()
                .formatHex(named("sha256").digest(content));
    }

    public static MessageDigest named(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm.replace("sha", "SHA-"));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalArgumentException(algorithm, e);
        }
    }
}
