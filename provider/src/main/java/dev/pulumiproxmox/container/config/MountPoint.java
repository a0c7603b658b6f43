package dev.pulumiproxmox.container.config;

import dev.pulumiproxmox.container.args.ContainerMeanings;
import dev.pulumiproxmox.guest.config.GuestDrive;
import dev.pulumiproxmox.settings.Address;
import java.util.Map;

/** A container's root disk, one of its mounts, or an unused volume. */
public record MountPoint(String slot, Map<String, String> options, int listedOwner) implements GuestDrive {
    public static final String ROOT = "rootfs";

    /** Whether the key is that of the root disk or of a mount. */
    public static boolean isSlot(String key) {
        return key.equals(ROOT) || Address.familyOf(key).equals("mp");
    }

    /** Where it appears in the container; empty text for the root disk and an unused volume. */
    public String folder() {
        return new ContainerMeanings.Folder().canonical(options.getOrDefault("mp", ""));
    }

    /** Whether the other's folder is this one's or lies in it, so that mounting this one later hides the other. */
    public boolean covers(MountPoint other) {
        return !folder().isEmpty() && (other.folder() + "/").startsWith(folder() + "/");
    }

    /** Whether it is a folder or a device of the host, and so on no storage. */
    public boolean isOfHost() {
        return volume().isEmpty();
    }
}
