package dev.pulumiproxmox.pve;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A checksum of a kind that Proxmox can verify.
 *
 * @param algorithm Proxmox's name for it, such as {@code sha256}
 */
public record Checksum(String algorithm, String hex) {
    private static final Map<Integer, String> BY_LENGTH =
            Map.of(32, "md5", 40, "sha1", 56, "sha224", 64, "sha256", 96, "sha384", 128, "sha512");
    private static final Pattern TEXT = Pattern.compile("(?:([a-z0-9-]+)[:=] ?)?([0-9a-f]+)(?:[ \\t]+\\S+)?");

    /** Takes {@code sha256:HEX}, bare digits (their number tells the algorithm), or a line of a SHA256SUMS file. */
    public static Optional<Checksum> parse(String text) {
        Matcher parts = TEXT.matcher(text.replace("\uFEFF", "").strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) return Optional.empty();
        return Optional.ofNullable(BY_LENGTH.get(parts.group(2).length()))
                .filter(algorithm -> parts.group(1) == null
                        || parts.group(1).replace("-", "").equals(algorithm))
                .map(algorithm -> new Checksum(algorithm, parts.group(2)));
    }

    public static Checksum sha256(byte[] bytes) {
        return of("sha256", digest("sha256").digest(bytes));
    }

    public static Checksum of(String algorithm, byte[] digest) {
        return new Checksum(algorithm, HexFormat.of().formatHex(digest));
    }

    public static MessageDigest digest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm.toUpperCase(Locale.ROOT).replace("SHA", "SHA-"));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java has " + algorithm, e);
        }
    }

    @Override
    public String toString() {
        return algorithm + ":" + hex;
    }
}
