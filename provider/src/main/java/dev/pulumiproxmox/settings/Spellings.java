package dev.pulumiproxmox.settings;

import dev.pulumiproxmox.protocol.model.Value;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How Proxmox spells lists, booleans, numbers and encoded text. */
public final class Spellings {
    private static final Pattern SEPARATORS = Pattern.compile("[;,\\s]+");
    private static final Pattern DECIMAL = Pattern.compile("-?[0-9]+(\\.[0-9]*)?([eE][-+]?[0-9]{1,3})?");

    private Spellings() {}

    public static List<String> words(@Nullable String text) {
        return text == null
                ? List.of()
                : SEPARATORS.splitAsStream(text).filter(word -> !word.isEmpty()).toList();
    }

    public static boolean isTrue(@Nullable String text) {
        return text != null && Set.of("1", "on", "yes", "true").contains(lowerCase(text));
    }

    static Optional<Value.Num> number(String text) {
        return DECIMAL.matcher(text).matches()
                ? Optional.of(new Value.Num(Double.parseDouble(text)))
                : Optional.empty();
    }

    /** A boolean as 0 or 1, a number in its shortest form, and a list with semicolons between its items. */
    public static String plain(Value value) {
        if (value instanceof Value.Bool bool) return bool.value() ? "1" : "0";
        if (value instanceof Value.Num number) return number.text();
        if (value instanceof Value.Text text) return text.value();
        return value.children().values().stream().map(Spellings::plain).collect(Collectors.joining(";"));
    }

    public static String lowerCase(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    /** The distinct items in order, with semicolons between them. */
    public static String sorted(Collection<String> items) {
        return String.join(";", new TreeSet<>(items));
    }

    /** Proxmox refuses the plus sign that form encoding writes for a space. */
    public static String percentEncode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    public static String percentDecode(String text) {
        return URLDecoder.decode(
                text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), StandardCharsets.UTF_8);
    }
}
