package dev.pulumiproxmox.guest.output;

import java.text.Normalizer;
import java.util.regex.Pattern;

/** Tells which texts come back unchanged from the program that {@code pulumi import} prints. */
final class PrintedText {
    /** What YAML reads as a number, a boolean or null when it has no quotes. */
    private static final Pattern NOT_TEXT = Pattern.compile("(?i)~|null|true|false|[-+]?\\.(inf|nan)"
            + "|[-+]?(0x[0-9a-f_]+|0o[0-7_]+|0b[01_]+|[0-9.][0-9_.]*(e[-+]?[0-9]+)?)");

    /** Those of them that Pulumi's YAML printer does quote. */
    private static final Pattern QUOTED = Pattern.compile("true|false|[-+]?[0-9]{1,38}(\\.[0-9]*)?");

    /** An address or a version has too many dots for a number. */
    private static final Pattern DOTTED = Pattern.compile(".*\\..*\\..*");

    private PrintedText() {}

    /** YAML programs also halve each {@code $$}, and the printer composes accents with their letters. */
    static boolean survives(String text) {
        boolean changesType = NOT_TEXT.matcher(text).matches()
                && !QUOTED.matcher(text).matches()
                && !DOTTED.matcher(text).matches();
        return !changesType && !text.contains("$$") && Normalizer.isNormalized(text, Normalizer.Form.NFC);
    }
}
