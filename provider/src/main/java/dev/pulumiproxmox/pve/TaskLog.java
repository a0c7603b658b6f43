package dev.pulumiproxmox.pve;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What matters in a task's log, gathered as its lines come in. */
final class TaskLog {
    private static final int KEPT_LINES = 10;
    private static final Pattern TIMESTAMP = Pattern.compile("^\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d ");
    private static final Pattern PERCENTAGE = Pattern.compile("(?<![\\w.%/])(\\d{1,3})(?:\\.\\d+)?%(?!\\p{XDigit}{2})");
    private static final Pattern TROUBLE =
            Pattern.compile("(?i)\\berror\\b|can't|cannot|could not|unable to|failed|no space|refused|^kvm: ");
    /** Exit statuses that only say that something went wrong. */
    private static final Pattern VAGUE = Pattern.compile(
            "migration (aborted|problems)|exit(ed with)? code \\d+|unexpected status|job errors|^unknown error|^$");

    private final List<String> warnings = new ArrayList<>();
    private final List<String> trouble = new ArrayList<>();
    private @Nullable String percentage;

    void add(String line) {
        String text = Redaction.apply(TIMESTAMP.matcher(line).replaceFirst("").strip());
        Matcher progress = PERCENTAGE.matcher(text);
        if (text.startsWith("WARN: ") || text.startsWith("Could not remove disk ")) {
            keep(warnings, text.replaceFirst("^WARN: ", ""));
        } else if (TROUBLE.matcher(text).find()) {
            if (!text.startsWith("TASK ") && !text.startsWith("ERROR: migration aborted")) {
                keep(trouble, text.replaceFirst("^ERROR: ", ""));
            }
        } else if (progress.find()) {
            percentage = progress.group(1) + "%";
        }
    }

    private static void keep(List<String> lines, String line) {
        if (lines.size() < KEPT_LINES && !lines.contains(line)) lines.add(line);
    }

    Optional<String> percentage() {
        return Optional.ofNullable(percentage);
    }

    List<String> warnings() {
        return warnings;
    }

    static boolean needsExplaining(String exitStatus) {
        return VAGUE.matcher(exitStatus).find();
    }

    /** The exit status, followed by details from the log if the status is vague. */
    String reason(String exitStatus) {
        String status = Redaction.apply(exitStatus.strip());
        return needsExplaining(status) && !trouble.isEmpty()
                ? status + " (" + String.join("; ", trouble) + ")"
                : status;
    }
}
