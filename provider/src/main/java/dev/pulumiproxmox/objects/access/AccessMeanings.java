package dev.pulumiproxmox.objects.access;

import com.google.common.base.CharMatcher;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Spellings;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How Proxmox spells the settings of users, groups, tokens and pools. */
public final class AccessMeanings {
    private AccessMeanings() {}

    /** Proxmox drops the white space around it, and takes "0" for no text. */
    public record Note() implements Meaning.Normalized {
        @Override
        public String canonical(String text) {
            String bare =
                    CharMatcher.whitespace().trimFrom(text.replace("\uFEFF", "").replace("\r\n", "\n"));
            return bare.equals("0") ? "" : bare;
        }
    }

    /** Seconds since 1970, with 0 for never. A program may also give a date or a time. */
    public record Expiry() implements Meaning {
        static final String DOC =
                "When it stops working: a date such as `2031-01-31`, which starts at midnight UTC, a time such as `2031-01-31T12:00:00Z`, "
                        + "or seconds since 1970. Default: never.";

        /** Empty if the text is none of the three forms. */
        static Optional<Long> seconds(String typed) {
            String text = typed.strip().toUpperCase(Locale.ROOT);
            if (text.matches("[0-9]{1,11}")) return Optional.of(Long.parseLong(text));
            try {
                return Optional.of(OffsetDateTime.parse(text.contains("T") ? text : text + "T00:00Z")
                                .toEpochSecond())
                        .filter(seconds -> seconds > 0);
            } catch (DateTimeParseException malformed) {
                return Optional.empty();
            }
        }

        static void check(@Nullable String typed, Problems problems) {
            if (typed != null && seconds(typed).isEmpty()) {
                problems.error(
                        PropertyPath.of("expire"),
                        "it is not a date, a time or a number of seconds",
                        "Give one such as 2031-01-31 or 2031-01-31T12:00:00Z, or 0 for never");
            }
        }

        @Override
        public String write(Value value) {
            return canonical(Spellings.plain(value));
        }

        @Override
        public String canonical(String text) {
            return seconds(text).map(String::valueOf).orElse(text);
        }

        @Override
        public @Nullable String read(String text) {
            return seconds(text)
                    .filter(seconds -> seconds > 0)
                    .map(seconds -> Instant.ofEpochSecond(seconds).toString())
                    .orElse(null);
        }
    }

    /** Proxmox writes an "x" here for a user whose second factors it keeps elsewhere. */
    public record FactorKeys() implements Meaning {
        @Override
        public @Nullable String read(String text) {
            return text.equals("x") || text.startsWith("x!") ? null : text;
        }
    }
}
