package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.cloudinit.Addresses;
import dev.pulumiproxmox.cloudinit.SshKeys;
import dev.pulumiproxmox.protocol.model.Shape;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.vm.args.Meaning;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts values to and from Proxmox's text, for each {@link Meaning}. */
public final class Spellings {
    private static final Pattern SEPARATORS = Pattern.compile("[;,\\s]+");
    private static final Pattern DECIMAL = Pattern.compile("-?[0-9]+(\\.[0-9]*)?([eE][-+]?[0-9]{1,3})?");
    private static final Pattern PINNED =
            Pattern.compile("(?:pc-(q35)|(pc)(?:-i440fx)?|(virt))-[0-9.]+(\\+pve[0-9]+)?");

    private static final Pattern FINAL_SPACE = Pattern.compile("(?U)(?<!\\s)\\s++\\z");

    private Spellings() {}

    public static List<String> words(@Nullable String text) {
        return text == null
                ? List.of()
                : SEPARATORS.splitAsStream(text).filter(word -> !word.isEmpty()).toList();
    }

    public static boolean isTrue(@Nullable String text) {
        return text != null && Set.of("1", "on", "yes", "true").contains(text.toLowerCase(Locale.ROOT));
    }

    /** Null for a value that means "unset", such as an empty list. */
    static @Nullable String write(Meaning meaning, Value value) {
        List<String> items = value.texts().toList();
        String plain = value instanceof Value.Bool bool
                ? (bool.value() ? "1" : "0")
                : value instanceof Value.Num number ? number.text() : String.join(";", items);
        String text =
                switch (meaning) {
                    case PLAIN, ANY_CASE, PCI_ADDRESS, PASSWORD, SET, RANGES, RAW -> plain;
                    case LOWER_CASE, MACHINE, SLOTS -> plain.toLowerCase(Locale.ROOT);
                    case TAGS -> sorted(words(plain));
                    case TRIMMED, PROSE, MAC, IP_ADDRESS -> canonical(meaning, Shape.Scalar.TEXT, plain);
                    case URL_ENCODED -> percentEncode(plain);
                    case ON_OR_IGNORE -> isTrue(plain) ? "on" : "ignore";
                    case WORDS -> String.join(" ", words(plain));
                    case HOTPLUG -> items.isEmpty() ? "0" : String.join(",", items);
                    case SSH_KEYS -> percentEncode(String.join("\n", SshKeys.normalize(items)));
                    case SEED_FORMAT -> plain.equals("configdrive") ? "configdrive2" : plain;
                };
        return text.isEmpty() ? null : text;
    }

    /** One text for all spellings that mean the same. */
    static String canonical(Meaning meaning, Shape shape, String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        return switch (meaning) {
            case PLAIN, ON_OR_IGNORE -> {
                if (shape == Shape.Scalar.BOOLEAN) {
                    yield isTrue(text) ? "1" : "0";
                }
                yield isNumber(shape, text) ? new Value.Num(Double.parseDouble(text)).text() : text;
            }
            case ANY_CASE, LOWER_CASE, MACHINE -> lower;
            case PASSWORD, SEED_FORMAT -> text;
            case TRIMMED -> text.replace("\uFEFF", "").strip();
            case PROSE -> prose(text);
            case URL_ENCODED -> percentDecode(text);
            case MAC -> text.toUpperCase(Locale.ROOT).replace('-', ':');
            case PCI_ADDRESS -> lower.replaceAll("(^|;)0000:", "$1");
            case IP_ADDRESS -> Addresses.canonical(text);
            case TAGS -> sorted(words(lower));
            case SET -> sorted(words(text));
            case RANGES ->
                sorted(words(text).stream().flatMap(Spellings::expand).toList());
            case SLOTS, WORDS -> String.join(";", words(lower));
            case HOTPLUG -> sorted(hotplugFeatures(text));
            case SSH_KEYS -> sorted(SshKeys.normalize(List.of(percentDecode(text))));
            case RAW ->
                Arrays.stream(text.split(",")).map(String::strip).sorted().collect(Collectors.joining(","));
        };
    }

    /** Null for text that has no value of this shape. */
    static @Nullable Value read(Meaning meaning, Shape shape, String text) {
        if (shape instanceof Shape.ListOf) {
            return Value.Items.ofTexts(
                    switch (meaning) {
                        case HOTPLUG -> hotplugFeatures(text);
                        case SSH_KEYS -> SshKeys.normalize(List.of(percentDecode(text)));
                        case TAGS -> words(canonical(meaning, shape, text));
                        default -> words(text);
                    });
        } else if (shape == Shape.Scalar.BOOLEAN) {
            return new Value.Bool(isTrue(text));
        } else if (shape == Shape.Scalar.INTEGER || shape == Shape.Scalar.NUMBER) {
            return isNumber(shape, text) ? new Value.Num(Double.parseDouble(text)) : null;
        }
        return switch (meaning) {
            case PASSWORD -> null;
            case TRIMMED, PROSE, URL_ENCODED, MAC -> new Value.Text(canonical(meaning, shape, text));
            case SEED_FORMAT -> new Value.Text(text.equals("configdrive2") ? "configdrive" : text);
            default -> new Value.Text(text);
        };
    }

    /** Whether {@code live} is {@code wanted} with a version, or a revision of that version, pinned. */
    static boolean pins(String wanted, String live) {
        Matcher pinned = PINNED.matcher(live);
        return pinned.matches()
                && (live.startsWith(wanted + "+pve")
                        || IntStream.rangeClosed(1, 3).anyMatch(group -> wanted.equals(pinned.group(group))));
    }

    public static List<String> hotplugFeatures(@Nullable String text) {
        if (text == null || text.equals("1")) {
            return List.of("network", "disk", "usb");
        }
        return text.equals("0") ? List.of() : words(text);
    }

    /** Perl's white space includes the no-break spaces, and it takes a description of "0" for none. */
    private static String prose(String text) {
        String lines =
                text.replace("\uFEFF", "").lines().map(String::stripTrailing).collect(Collectors.joining("\n"));
        String kept = FINAL_SPACE.matcher(lines).replaceFirst("");
        return kept.equals("0") ? "" : kept;
    }

    private static boolean isNumber(Shape shape, String text) {
        return (shape == Shape.Scalar.INTEGER || shape == Shape.Scalar.NUMBER)
                && DECIMAL.matcher(text).matches();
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

    private static String sorted(Collection<String> items) {
        return String.join(";", new TreeSet<>(items));
    }

    /** Proxmox refuses the plus sign that form encoding writes for a space. */
    private static String percentEncode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    private static String percentDecode(String text) {
        return URLDecoder.decode(
                text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), StandardCharsets.UTF_8);
    }
}
