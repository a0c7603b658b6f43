package dev.pulumiproxmox.simulator.backup;

import static dev.pulumiproxmox.simulator.schema.Field.flag;
import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.oneOf;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a backup job takes, and which options go together. */
public final class JobOptions {
    private static final Pattern RECIPIENT =
            Pattern.compile("[\\w+~-]+(\\.[\\w+~-]+)*(@[a-zA-Z0-9-]+(\\.[a-zA-Z0-9-]+)*)?");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");
    private static final Pattern VARIABLE = Pattern.compile("\\{\\{([^\\s{}]+)}}");

    /** Sent as property strings, and read as objects. */
    public static final Map<String, Schema> PROPERTY_STRINGS = Map.of(
            "fleecing", new Schema().leading("enabled", flag()).with("storage", Formats.STORAGE_ID),
            "performance",
                    Schema.of("max-workers", integer().min(1).max(256))
                            .with("pbs-entries-max", integer().min(1)),
            "prune-backups",
                    Schema.of(
                                    "keep-last keep-hourly keep-daily keep-weekly keep-monthly keep-yearly",
                                    integer().min(0))
                            .flags("keep-all"));

    public static final Schema FIELDS = Schema.of("schedule", Schedule.FIELD)
            .flags("enabled repeat-missed all stdexcludes quiet stop remove")
            .with("comment", text().maxLength(512))
            .with("vmid exclude", Formats.VMIDS)
            .with("node", Formats.NODE)
            .with("storage", Formats.STORAGE_ID)
            .with("pool tmpdir dumpdir script", text())
            .with("compress", oneOf("0 1 gzip lzo zstd"))
            .with("mode", oneOf("snapshot suspend stop"))
            .with("pigz zstd", integer())
            .with("bwlimit lockwait stopwait", integer().min(0))
            .with("ionice", integer().min(0).max(8))
            .with("exclude-path", Field.arrayOf(text()))
            .with("mailto", Field.formatted(JobOptions::checkRecipients))
            .with("mailnotification", oneOf("always failure"))
            .with("notification-mode", oneOf("auto legacy-sendmail notification-system"))
            .with("notes-template", text().maxLength(1024).requiring("storage"))
            .with("protected", flag().requiring("storage"))
            .with("pbs-change-detection-mode", oneOf("legacy data metadata"))
            .with("fleecing", Field.formatted(value -> parse("fleecing", value)))
            .with("performance", Field.formatted(value -> parse("performance", value)))
            .with("prune-backups", Field.formatted(value -> parse("prune-backups", value)));

    private JobOptions() {}

    /** One of {@link #PROPERTY_STRINGS} as it is read: flags are numbers, and numbers are strings. */
    public static Row parse(String key, String value) {
        Map<String, String> options =
                PROPERTY_STRINGS.getOrDefault(key, new Schema()).check(key, value);
        var row = new Row();
        options.forEach((name, text) -> row.with(name, name.matches("enabled|keep-all") ? Long.valueOf(text) : text));
        ApiError.failIf(
                row.isOn("enabled") && !row.containsKey("storage"),
                "'storage' parameter is required when 'enabled' is set");
        if (key.equals("prune-backups")) {
            options.remove("keep-all");
            if (options.values().stream().allMatch(count -> Long.parseLong(count) == 0)) {
                return Row.of("keep-all", true);
            }
            ApiError.failIf(row.isOn("keep-all"), "keep-all cannot be set together with other options.");
            row.remove("keep-all");
        }
        return row;
    }

    /** Refuses options that conflict, and adds the {@code all} that {@code exclude} implies. */
    public static void verify(Row job) {
        for (String selection : List.of("all", "exclude", "pool")) {
            if (isSet(job, selection) && isSet(job, "vmid")) {
                throw ApiError.badParameter(selection, "option conflicts with option 'vmid'");
            }
        }
        checkNotes(job.text("notes-template"));
        if (job.containsKey("exclude") && !isSet(job, "pool")) {
            job.with("all", 1L);
        }
    }

    public static void requireSelection(Row job) {
        if (Stream.of("all", "stop", "pool", "vmid").noneMatch(key -> isSet(job, key))) {
            throw ApiError.badParameter("vmid", "property is missing");
        }
    }

    public static boolean isSet(Row job, String key) {
        return !job.text(key).matches("0?");
    }

    private static void checkNotes(String template) {
        List<String> unknown = Stream.concat(
                        ESCAPE.matcher(template)
                                .results()
                                .filter(escape -> !escape.group(1).matches("[n\\\\]"))
                                .map(escape ->
                                        "escape sequence '%s' at char %d".formatted(escape.group(), escape.start())),
                        VARIABLE.matcher(template)
                                .results()
                                .filter(variable -> !variable.group(1).matches("cluster|guestname|node|vmid"))
                                .map(variable ->
                                        "variable '%s' at char %d".formatted(variable.group(1), variable.start() + 4)))
                .toList();
        if (!unknown.isEmpty()) {
            throw ApiError.badParameter("notes-template", "found unknown: " + String.join(", ", unknown) + "\n");
        }
    }

    private static void checkRecipients(String list) {
        ApiError.failIf(
                !Text.list(list).stream().allMatch(RECIPIENT.asMatchPredicate()),
                "value does not look like a valid email address or user name");
    }
}
