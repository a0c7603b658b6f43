package dev.pulumiproxmox.simulator.task;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.List;
import java.util.regex.Pattern;

/** The id of a task. */
public record Upid(String node, int pid, long processStart, long started, String type, String id, String owner) {
    private static final Pattern FORM =
            Pattern.compile("UPID:[\\w-]+:\\p{XDigit}{8}:\\p{XDigit}{8,9}:\\p{XDigit}{8}:[^:\\s]+:[^:\\s]*:[^:\\s]+:");

    public static boolean isOne(String value) {
        return FORM.matcher(value).matches();
    }

    public static Upid parse(String value) {
        if (!isOne(value)) {
            throw ApiError.badParameter("upid", "unable to parse worker upid");
        }
        List<String> parts = Text.split(value, ':');
        return new Upid(
                parts.get(1),
                Integer.parseUnsignedInt(parts.get(2), 16),
                Long.parseLong(parts.get(3), 16),
                Long.parseLong(parts.get(4), 16),
                parts.get(5),
                parts.get(6),
                parts.get(7));
    }

    @Override
    public String toString() {
        return "UPID:%s:%08X:%08X:%08X:%s:%s:%s:".formatted(node, pid, processStart, started, type, id, owner);
    }
}
