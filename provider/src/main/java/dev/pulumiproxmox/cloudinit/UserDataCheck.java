package dev.pulumiproxmox.cloudinit;

import dev.pulumiproxmox.cloudinit.YamlValue.Mapping;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Checks user data and vendor data. cloud-init skips a document whose kind it does not recognise, and still reports
 * success.
 */
final class UserDataCheck {
    private static final Pattern HEADER = Pattern.compile("(?im)^[ \\t\\uFEFF]*+(#cloud-config|#!/)");
    private static final Pattern SPOILT_HEADER =
            Pattern.compile("(?i)\\s*+#{0,2}[ \\t]*+cloud[-_ ]?(config|init)[ \\t]*+\\R");
    private static final Pattern TOP_LEVEL_KEY = Pattern.compile("(?m)(?:^|\\A\\s*+\\{?\\s*+)\"?([a-z_-]++)\"?:");

    private UserDataCheck() {}

    /** Returns the document's settings if it is a cloud-config that parses. */
    static Optional<YamlValue> check(String text, CheckedProperty subject) {
        switch (DataKind.of(text)) {
            case CLOUD_CONFIG -> {
                Optional<Mapping> config = RawCheck.mapping(text, subject);
                config.ifPresent(settings -> CloudConfigCheck.check(settings, subject));
                return config.map(YamlValue.class::cast);
            }
            case SCRIPT -> {
                if (!text.startsWith("#!")) {
                    subject.error("the script will not run, because white space stands before its #!", "Remove it");
                }
            }
            case MIME -> checkMime(text, subject);
            case UNKNOWN -> checkUnknown(text, subject);
            case OTHER_CLOUD_INIT, WINDOWS_SCRIPT, TALOS, IGNITION -> {}
        }
        return Optional.empty();
    }

    private static void checkMime(String text, CheckedProperty subject) {
        if (Character.isWhitespace(text.charAt(0))) {
            subject.error("white space stands before the MIME headers, so they count as text", "Remove it");
        } else if (!text.substring(0, Math.min(4096, text.length()))
                .toLowerCase(Locale.ROOT)
                .contains("mime-version:")) {
            subject.warning(
                    "cloud-init takes it for MIME only with a MIME-Version header", "Add \"MIME-Version: 1.0\"");
        }
    }

    private static void checkUnknown(String text, CheckedProperty subject) {
        Matcher header = HEADER.matcher(text);
        boolean displaced = header.find();
        boolean cloudConfig =
                TOP_LEVEL_KEY.matcher(text).results().anyMatch(key -> CloudConfigKeys.suggestsCloudInit(key.group(1)));
        if (displaced && header.group(1).startsWith("#!") && !cloudConfig) {
            subject.error(
                    "the script's #! is on line " + lineOf(text, header) + ", so cloud-init will ignore it",
                    "Make it the first line");
        } else if (displaced && !header.group(1).startsWith("#!")) {
            subject.error(
                    "the #cloud-config header is on line " + lineOf(text, header)
                            + ", so cloud-init will ignore the document",
                    "Make it the first line, before any --- or comment");
        } else if (SPOILT_HEADER.matcher(text).lookingAt()) {
            subject.error(
                    "the header is misspelt, so cloud-init will ignore the document",
                    "Write the first line exactly as #cloud-config");
        } else if (cloudConfig) {
            subject.error(
                    "it has no #cloud-config header, so cloud-init will ignore it",
                    "Add #cloud-config as the first line");
        } else {
            subject.warning(
                    "its format is not one that cloud-init, cloudbase-init, Talos or Ignition knows; it is passed on as it is",
                    "For cloud-init, give the text itself, starting with #cloud-config or #!");
        }
    }

    private static long lineOf(String text, Matcher match) {
        return text.chars()
                        .limit(match.start())
                        .filter(character -> character == '\n')
                        .count()
                + 1;
    }
}
