package dev.pulumiproxmox.cloudinit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Normalizes the text of every property: blank text means unset, and a byte order mark is dropped. */
final class Texts {
    private Texts() {}

    static String withoutBom(String text) {
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** A raw document, unchanged except that its byte order mark is dropped. */
    static @Nullable String document(@Nullable String text) {
        return text == null || withoutBom(text).isBlank() ? null : withoutBom(text);
    }

    /** A one-line value, without the white space around it. */
    static @Nullable String word(@Nullable String text) {
        String document = document(text);
        return document == null ? null : document.strip();
    }

    /** The canonical form of each entry, once. Entries that are blank, or still unknown, are left out. */
    static List<String> words(@Nullable List<String> texts, UnaryOperator<String> canonical) {
        return texts == null
                ? List.of()
                : texts.stream()
                        .map(Texts::word)
                        .filter(Objects::nonNull)
                        .map(canonical)
                        .distinct()
                        .toList();
    }

    static String sha256(String text) {
        return Hashing.sha256().hashString(text, UTF_8).toString();
    }
}
