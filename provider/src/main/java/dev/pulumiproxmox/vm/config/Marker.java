package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.pve.Checksum;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line at the end of a VM's description, which stays until Pulumi has saved what a call did. After a kill it tells the
 * next run what state cannot. A configuration holds it under a key of its own, so it is never part of the description.
 */
public record Marker(String line) {
    public static final String KEY = "marker";

    /** An update is writing a secret that state does not know of yet. */
    private static final Marker UPDATE = new Marker("Pulumi is still updating this VM.");

    /** An update is rebooting the VM, so the next one must start it if it is off. */
    private static final Marker REBOOT = new Marker("Pulumi is still rebooting this VM.");

    private static final Marker UPDATE_AND_REBOOT = new Marker("Pulumi is still updating and rebooting this VM.");

    /** Proxmox takes 8,192 characters. */
    public static final int LONGEST_DESCRIPTION = 8_100;

    private static final String DESCRIPTION = "description";
    private static final Pattern LINE = Pattern.compile(
            "\\n*(Pulumi is still (?:building this VM \\([0-9a-f]{32}\\)|(?:updating|rebooting|updating and rebooting) this VM)\\.)");

    /**
     * The marker of a VM that one resource is creating.
     *
     * @param identity that of the resource in its stack
     */
    public static Marker of(String identity) {
        String hash =
                Checksum.sha256(identity.getBytes(StandardCharsets.UTF_8)).hex().substring(0, 32);
        return new Marker("Pulumi is still building this VM (" + hash + ").");
    }

    /** The marker of an update, of which at least one of the two is true. */
    public static Marker ofUpdate(boolean writesSecret, boolean reboots) {
        return !reboots ? UPDATE : writesSecret ? UPDATE_AND_REBOOT : REBOOT;
    }

    public static boolean showsCreate(VmConfig config) {
        return on(config).isPresent() && !showsSecret(config) && !showsReboot(config);
    }

    public static boolean showsSecret(VmConfig config) {
        return UPDATE.isOn(config) || UPDATE_AND_REBOOT.isOn(config);
    }

    public static boolean showsReboot(VmConfig config) {
        return REBOOT.isOn(config) || UPDATE_AND_REBOOT.isOn(config);
    }

    public static Optional<Marker> on(VmConfig config) {
        return Optional.ofNullable(lifted(config).get(KEY)).map(Marker::new);
    }

    /** The configuration with any marker moved from the description to its own key. */
    public static VmConfig lifted(VmConfig config) {
        Matcher found = LINE.matcher(config.values().getOrDefault(DESCRIPTION, ""));
        if (!found.find()) return config;
        String line = found.group(1);
        String rest = found.replaceAll("").replaceFirst("^\\n+", "").stripTrailing();
        return config.with(KEY, line).with(DESCRIPTION, rest.isEmpty() ? null : rest);
    }

    public static boolean fitsAfter(@Nullable String description) {
        return description == null || description.length() <= LONGEST_DESCRIPTION;
    }

    public boolean isOn(VmConfig config) {
        return on(config).filter(this::equals).isPresent();
    }

    /** The text to write for a description that carries this marker. */
    public String after(@Nullable String description) {
        return description == null || description.isBlank() ? line : description + "\n\n" + line;
    }
}
