package dev.pulumiproxmox.cloudinit;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Host and domain names as RFC 1123 has them. */
final class Hostnames {
    private static final Pattern LABEL = Pattern.compile("[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?");

    private Hostnames() {}

    static boolean isValid(String name) {
        return name.length() <= 253
                && Splitter.on('.').splitToStream(withoutRoot(name)).allMatch(LABEL.asMatchPredicate());
    }

    static String withoutRoot(String name) {
        return name.endsWith(".") ? name.substring(0, name.length() - 1) : name;
    }

    static String canonicalDomain(String name) {
        return withoutRoot(name).toLowerCase(Locale.ROOT);
    }

    /** A host name made from a resource's name, which may be any text. Null if nothing of it is usable. */
    static @Nullable String from(String name) {
        if (isValid(name)) {
            return withoutRoot(name);
        }
        String label = name.replaceAll("[^A-Za-z0-9]+", "-");
        return Texts.word(CharMatcher.is('-').trimFrom(label.substring(0, Math.min(63, label.length()))));
    }
}
