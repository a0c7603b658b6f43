package dev.pulumiproxmox.container.config;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A comment in a container's notes that stands in for the UUID which containers lack. The web interface does not show it.
 * It names the container's id, so that the copy in a clone proves nothing. A configuration holds it under a key of its own.
 */
public final class IdentityLine {
    public static final String KEY = "description.identity";

    private static final Pattern LINE = Pattern.compile("\\n*(<!-- pulumi container (\\d+) [0-9a-f]{16} -->)");

    private IdentityLine() {}

    /** The line of one creation, whose random number is {@code nonce}. */
    public static String of(int vmId, long nonce) {
        return "<!-- pulumi container %d %016x -->".formatted(vmId, nonce);
    }

    public static boolean isIn(String description) {
        return LINE.matcher(description).find();
    }

    static @Nullable String in(String description, int vmId) {
        return LINE.matcher(description)
                .results()
                .filter(line -> line.group(2).equals(Integer.toString(vmId)))
                .map(line -> line.group(1))
                .findFirst()
                .orElse(null);
    }

    /** The description without any such line, and without the line break that Proxmox adds; null if nothing else is in it. */
    static @Nullable String removeFrom(String description) {
        String rest = LINE.matcher(description).replaceAll("").stripTrailing();
        return rest.isEmpty() ? null : rest;
    }
}
