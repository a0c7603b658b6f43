package dev.pulumiproxmox.settings;

import com.google.common.base.CharMatcher;
import dev.pulumiproxmox.net.IpAddresses;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a setting is spelt in Proxmox, and which spellings mean the same. The meanings that any object may use are nested
 * here. A type of object adds its own by implementing this interface.
 */
public interface Meaning {
    /** The text to send to Proxmox. An empty text unsets the setting. */
    default String write(Value value) {
        return Spellings.plain(value);
    }

    /** One text for all the spellings that mean the same. */
    default String canonical(String text) {
        return text;
    }

    /** The value of a text property, or null if it cannot be read. */
    default @Nullable String read(String text) {
        return text;
    }

    /** The items of a list property. */
    default List<String> readItems(String text) {
        return Spellings.words(text);
    }

    /** Whether a live text satisfies the declared one although the two do not mean the same. */
    default boolean alsoAccepts(String declared, String live) {
        return false;
    }

    /** A meaning whose texts are written and read in their canonical form. */
    interface Normalized extends Meaning {
        @Override
        default String write(Value value) {
            return canonical(Spellings.plain(value));
        }

        @Override
        default String read(String text) {
            return canonical(text);
        }
    }

    /** Text is compared as it is, a number by its value, and a boolean by its truth. */
    record Plain() implements Meaning {}

    /** Text whose letter case does not matter. */
    record AnyCase() implements Meaning {
        @Override
        public String canonical(String text) {
            return Spellings.lowerCase(text);
        }
    }

    /** Text whose letter case does not matter, and that Proxmox accepts only in lower case. */
    record LowerCase() implements Meaning {
        @Override
        public String write(Value value) {
            return canonical(Spellings.plain(value));
        }

        @Override
        public String canonical(String text) {
            return Spellings.lowerCase(text);
        }
    }

    /** One line, without the white space around it. */
    record Trimmed() implements Normalized {
        @Override
        public String canonical(String text) {
            return text.replace("\uFEFF", "").strip();
        }
    }

    /** One line without the white space around it, where Proxmox takes "0" for no comment. */
    record Comment() implements Normalized {
        @Override
        public String canonical(String text) {
            String line = CharMatcher.whitespace().trimFrom(text.replace("\uFEFF", ""));
            return line.equals("0") ? "" : line;
        }
    }

    /**
     * Proxmox drops the white space at the end of each line and of the whole text, and treats "0" as no description. Blank
     * lines at the start go too, since they survive neither a marker nor the program that an import prints.
     */
    record Description() implements Normalized {

        /** Perl's white space includes the no-break spaces. */
        private static final Pattern FINAL_SPACE = Pattern.compile("(?U)(?<!\\s)\\s++\\z");

        @Override
        public String canonical(String text) {
            String lines = text.replace("\uFEFF", "")
                    .lines()
                    .map(String::stripTrailing)
                    .dropWhile(String::isEmpty)
                    .collect(Collectors.joining("\n"));
            String kept = FINAL_SPACE.matcher(lines).replaceFirst("");
            return kept.equals("0") ? "" : kept;
        }
    }

    /** Text that Proxmox stores percent-encoded. */
    record UrlEncoded() implements Meaning {
        @Override
        public String write(Value value) {
            return Spellings.percentEncode(Spellings.plain(value));
        }

        @Override
        public String canonical(String text) {
            return Spellings.percentDecode(text);
        }

        @Override
        public String read(String text) {
            return canonical(text);
        }
    }

    /** A MAC address, in either letter case and with colons or hyphens. */
    record Mac() implements Normalized {
        @Override
        public String canonical(String text) {
            return text.toUpperCase(Locale.ROOT).replace('-', ':');
        }
    }

    /** A value that can be written but never read. */
    record Password() implements Meaning {
        @Override
        public @Nullable String read(String text) {
            return null;
        }
    }

    /** A set of tags. Their letter case counts only if the datacenter says so: see {@link TagCase}. */
    record Tags() implements Meaning {
        @Override
        public String write(Value value) {
            return Spellings.sorted(Spellings.words(Spellings.plain(value)));
        }

        @Override
        public String canonical(String text) {
            return Spellings.sorted(Spellings.words(Spellings.lowerCase(text)));
        }

        @Override
        public List<String> readItems(String text) {
            return Spellings.words(canonical(text));
        }
    }

    /** A list whose order does not matter. */
    record AnyOrder() implements Meaning {
        @Override
        public String canonical(String text) {
            return Spellings.sorted(Spellings.words(text));
        }
    }

    /** A parameter of Proxmox's type {@code array}, held as one item on each line. */
    record Lines() implements Meaning {
        @Override
        public String write(Value value) {
            return value.texts().collect(Collectors.joining("\n"));
        }

        @Override
        public List<String> readItems(String text) {
            return text.lines().toList();
        }
    }

    /** Numbers and ranges of numbers, in any order and grouping. */
    record Ranges() implements Meaning {
        @Override
        public String canonical(String text) {
            return Spellings.sorted(
                    Spellings.words(text).stream().flatMap(Ranges::expand).toList());
        }

        private static Stream<String> expand(String range) {
            if (!range.matches("[0-9]{1,4}(-[0-9]{1,4})?")) {
                return Stream.of(range);
            }
            int dash = range.indexOf('-');
            return IntStream.rangeClosed(
                            Integer.parseInt(dash < 0 ? range : range.substring(0, dash)),
                            Integer.parseInt(range.substring(dash + 1)))
                    .mapToObj(Integer::toString);
        }
    }

    /** Words with spaces between them. Their order matters, and their letter case does not. */
    record Words() implements Meaning {
        @Override
        public String write(Value value) {
            return String.join(" ", Spellings.words(Spellings.plain(value)));
        }

        @Override
        public String canonical(String text) {
            return String.join(";", Spellings.words(Spellings.lowerCase(text)));
        }
    }

    /** A property string of which we know only that the order of its options does not matter. */
    record Raw() implements Meaning {
        @Override
        public String canonical(String text) {
            return Arrays.stream(text.split(",")).map(String::strip).sorted().collect(Collectors.joining(","));
        }
    }

    /** An IP address or CIDR, however its digits are written. */
    record IpAddress() implements Meaning {
        @Override
        public String write(Value value) {
            return canonical(Spellings.plain(value));
        }

        @Override
        public String canonical(String text) {
            return IpAddresses.canonical(text);
        }
    }
}
