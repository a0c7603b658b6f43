package dev.pulumiproxmox.volume;

import dev.pulumiproxmox.pve.Checksum;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.VolumeId;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/**
 * Names a new volume for its resource and stack, so that a run which was killed finds it again and no other stack does.
 * Volumes outlive releases, so these forms must not change.
 */
final class VolumeNames {
    private static final int READABLE_LENGTH = 32;

    private VolumeNames() {}

    /** @param serial greater than 0 if the earlier names are in use, as they are after a resource was renamed */
    static String of(String resource, String identity, int serial, int owner, Listed.Storage storage, String format) {
        String hash = Checksum.sha256((identity + "\n" + serial).getBytes(StandardCharsets.UTF_8))
                .hex()
                .substring(0, 8);
        if (!storage.traits().isKnown()) {
            // Every storage plugin accepts this form, because migrations use it.
            return "vm-" + owner + "-disk-" + Long.parseLong(hash, 16) + (format.equals("raw") ? "" : "." + format);
        }
        String words = resource.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        String readable = words.substring(0, Math.min(words.length(), READABLE_LENGTH));
        String name = ("vm-" + owner + "-pulumi-" + readable + "-" + hash).replaceAll("-+", "-");
        return storage.traits().takesUploads() || !format.equals("raw") ? name + "." + format : name;
    }

    static VolumeId id(Listed.Storage storage, int owner, String name) {
        return new VolumeId(
                storage.name(),
                storage.traits().isKnown() && storage.traits().takesUploads() ? owner + "/" + name : name);
    }
}
