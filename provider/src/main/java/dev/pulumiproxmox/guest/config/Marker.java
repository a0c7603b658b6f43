package dev.pulumiproxmox.guest.config;

import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.pve.Checksum;
import dev.pulumiproxmox.pve.GuestKind;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line at the end of a guest's description, which stays until Pulumi has saved what a call did. After a kill it tells the
 * next run what state cannot. A configuration holds it under a key of its own, so it is never part of the description.
 */
public record Marker(String line) {
    public static final String KEY = "marker";

    /** Proxmox takes 8,192 characters. */
    public static final int LONGEST_DESCRIPTION = 8_100;

    private static final Pattern LINE = Pattern.compile(
            "\\n*(Pulumi is still (?:building this (?:VM|container) \\([0-9a-f]{32}\\)|(?:updating|rebooting|updating and rebooting) this (?:VM|container))\\.)");

    /**
     * The marker of a guest that one resource is creating.
     *
     * @param identity that of the resource in its stack
     */
    public static Marker of(GuestKind kind, String identity) {
        String hash =
                Checksum.sha256(identity.getBytes(StandardCharsets.UTF_8)).hex().substring(0, 32);
        return new Marker("Pulumi is still building this " + kind.noun() + " (" + hash + ").");
    }

    /** The marker of the guest that this call creates. */
    public static Marker of(GuestKind kind, Call call) {
        return of(kind, call.identity().orElse(call.urn()));
    }

    /** The marker of an update, of which at least one of the two is true. */
    public static Marker ofUpdate(GuestKind kind, boolean writesSecret, boolean reboots) {
        String doing = !reboots ? "updating" : writesSecret ? "updating and rebooting" : "rebooting";
        return new Marker("Pulumi is still " + doing + " this " + kind.noun() + ".");
    }

    public static boolean fitsAfter(@Nullable String description) {
        return description == null || description.length() <= LONGEST_DESCRIPTION;
    }

    /** The text to write for a description that carries this marker. */
    public String after(@Nullable String description) {
        return description == null || description.isBlank() ? line : description + "\n\n" + line;
    }

    public boolean showsCreate() {
        return !showsSecret() && !showsReboot();
    }

    /** Whether an update is writing a secret that state does not know of yet. */
    public boolean showsSecret() {
        return line.contains("updating");
    }

    /** Whether an update is rebooting the guest, so that the next one must start it if it is off. */
    public boolean showsReboot() {
        return line.contains("rebooting");
    }

    public static Optional<Marker> in(String description) {
        Matcher found = LINE.matcher(description);
        return found.find() ? Optional.of(new Marker(found.group(1))) : Optional.empty();
    }

    /** The description without any marker; null if nothing else is in it. */
    public static @Nullable String removeFrom(String description) {
        String rest = LINE.matcher(description)
                .replaceAll("")
                .replaceFirst("^\\n+", "")
                .stripTrailing();
        return rest.isEmpty() ? null : rest;
    }
}
