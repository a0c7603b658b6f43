package dev.pulumiproxmox.simulator.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Proxmox's small conventions for text. */
public final class Text {
    private static final Pattern SEPARATOR = Pattern.compile("[,;\\s\\x00]+");

    private Text() {}

    /** The items of a list, which commas, semicolons or white space may separate. */
    public static List<String> list(@Nullable String items) {
        return items == null
                ? List.of()
                : SEPARATOR.splitAsStream(items).filter(item -> !item.isEmpty()).toList();
    }

    public static List<String> split(String value, char separator) {
        return List.of(value.split("\\" + separator, -1));
    }

    /** Undoes percent-encoding, in which a plus sign stands for itself. */
    public static String unescape(String encoded) {
        return URLDecoder.decode(encoded.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }

    public static String escape(String plain) {
        return URLEncoder.encode(plain, UTF_8).replace("+", "%20");
    }

    /** A key without its number: {@code scsi} for {@code scsi12}. */
    public static String family(String key) {
        int end = key.length();
        while (end > 0 && Character.isDigit(key.charAt(end - 1))) {
            end--;
        }
        return key.substring(0, end);
    }

    /** Seconds since 1970, as Perl's {@code localtime} prints them in UTC. */
    public static String time(long seconds) {
        return LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC)
                .format(DateTimeFormatter.ofPattern("EEE MMM ppd HH:mm:ss yyyy", Locale.US));
    }

    public static String lower(String value) {
        return value.toLowerCase(Locale.ROOT);
    }
}
