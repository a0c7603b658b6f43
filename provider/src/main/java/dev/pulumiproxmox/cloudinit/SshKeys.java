package dev.pulumiproxmox.cloudinit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Public keys in OpenSSH's {@code authorized_keys} format. */
public final class SshKeys {
    /** What sshd's manual gives as the longest line. */
    private static final int MAX_LINE = 16 * 1024;

    private static final Pattern KEY =
            Pattern.compile("(?:(?<options>(?:[^\\s\"]++|\"(?:[^\"\\\\]++|\\\\.)*+\")++)\\s+)??"
                    + "(?<type>(?:ssh|ecdsa|sk)-[a-z0-9@.-]+)\\s+(?<blob>[A-Za-z0-9+/]+=*)(?:\\s+(?<comment>.*))?");
    private static final Pattern SECOND_KEY = Pattern.compile("(ssh|ecdsa|sk)-[a-z0-9@.-]{3,60} AAAA");

    private SshKeys() {}

    /**
     * One key a line, each once, with single spaces between its fields. An entry may be a whole {@code authorized_keys}
     * file: its byte order mark, line ends, blank lines and comment lines are dropped.
     */
    public static List<String> normalize(@Nullable List<String> entries) {
        return Texts.words(entries, entry -> entry).stream()
                .flatMap(SshKeys::lines)
                .filter(SshKeys::holdsKey)
                .map(SshKeys::respace)
                .distinct()
                .toList();
    }

    /** Files that were joined bring a byte order mark each. */
    static Stream<String> lines(String entry) {
        return entry.lines().map(line -> Texts.withoutBom(line).strip());
    }

    static boolean holdsKey(String line) {
        return !line.isEmpty() && !line.startsWith("#");
    }

    /** Why sshd would not take this line, in words that never quote it. */
    static Optional<String> fault(String line) {
        if (line.length() > MAX_LINE) {
            return Optional.of("is longer than 16 KiB");
        }
        Matcher key = KEY.matcher(line);
        if (!key.matches()) {
            return Optional.of("is not an OpenSSH public key");
        }
        if (SECOND_KEY.matcher(line).find(key.end("blob"))) {
            return Optional.of("holds two keys with no line break between them");
        }
        return isComplete(key.group("type"), key.group("blob"))
                ? Optional.empty()
                : Optional.of("holds a key that is cut short or damaged");
    }

    /** The key itself, without its options, type and comment. */
    static String blob(String line) {
        Matcher key = KEY.matcher(line);
        return line.length() <= MAX_LINE && key.matches() ? key.group("blob") : line;
    }

    private static String respace(String line) {
        Matcher key = KEY.matcher(line);
        if (line.length() > MAX_LINE || !key.matches()) {
            return line;
        }
        return String.join(
                " ",
                Stream.of("options", "type", "blob", "comment")
                        .map(key::group)
                        .filter(Objects::nonNull)
                        .toList());
    }

    /** A key is a sequence of fields, each preceded by its length. The first field repeats the type. */
    private static boolean isComplete(String type, String blob) {
        ByteBuffer bytes;
        try {
            bytes = ByteBuffer.wrap(Base64.getDecoder().decode(blob));
        } catch (IllegalArgumentException notBase64) {
            return false;
        }
        List<byte[]> fields = new ArrayList<>();
        while (bytes.remaining() >= Integer.BYTES) {
            int length = bytes.getInt(bytes.position());
            if (length < 0 || length > bytes.remaining() - Integer.BYTES) {
                break;
            }
            byte[] field = new byte[bytes.getInt()];
            bytes.get(field);
            fields.add(field);
        }
        if (fields.size() < 2 || !type.equals(new String(fields.get(0), US_ASCII))) {
            return false;
        }
        // In a certificate, numbers without a length follow.
        return type.contains("-cert-") || (!bytes.hasRemaining() && fields.size() >= minimumFields(type));
    }

    private static int minimumFields(String type) {
        return type.equals("ssh-rsa") || type.startsWith("ecdsa-") || type.startsWith("sk-") ? 3 : 2;
    }

    /** Reports why an entry of a list of keys is no public key, in words that never quote it. */
    public static void check(String text, PropertyPath path, Problems problems) {
        String file = Objects.requireNonNullElse(Texts.word(text), "");
        if (lines(file).noneMatch(SshKeys::holdsKey)) {
            problems.error(
                    path,
                    "it holds no key",
                    "Check the file or the variable that it was read from, or remove the entry");
            return;
        }
        if (file.contains("PRIVATE KEY-----") || file.startsWith("PuTTY-User-Key-File")) {
            problems.error(path, "it is a private key", "Give the public key, from the file that ends in .pub");
            return;
        }
        if (file.startsWith("---- BEGIN SSH2") || file.startsWith("-----BEGIN")) {
            problems.error(path, "it is not in OpenSSH's one-line format", "Convert it with ssh-keygen -i");
            return;
        }
        List<String> lines = lines(file).toList();
        for (int i = 0; i < lines.size(); i++) {
            Optional<String> fault = holdsKey(lines.get(i)) ? fault(lines.get(i)) : Optional.empty();
            if (fault.isPresent()) {
                problems.error(
                        path,
                        (lines.size() == 1 ? "it " : "line " + (i + 1) + " ") + fault.get(),
                        "Give the whole text of a .pub file, one key a line");
                return;
            }
        }
    }
}
