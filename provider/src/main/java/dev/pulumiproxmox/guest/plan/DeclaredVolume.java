package dev.pulumiproxmox.guest.plan;

import dev.pulumiproxmox.guest.config.GuestDrive;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.DiskSize;
import org.jspecify.annotations.Nullable;

/** What a program says of the volume behind a drive. An unknown value is null. */
public record DeclaredVolume(
        @Nullable String storage,
        @Nullable DiskSize size,
        @Nullable String fileId,
        @Nullable String volume,
        @Nullable String format) {
    public static DeclaredVolume at(Props<?> inputs, PropertyPath device) {
        String size = text(inputs, device.child("size"));
        return new DeclaredVolume(
                text(inputs, device.child("storage")),
                // Proxmox counts in KiB.
                size == null
                        ? null
                        : DiskSize.parse(size).map(DiskSize::inWholeKibibytes).orElse(null),
                text(inputs, device.child("fileId")),
                text(inputs, device.child("volume")),
                text(inputs, device.child("format")));
    }

    /** Whether a drive holds the declared volume. Becoming a template renames it, and it is still the same. */
    public boolean isAttachedTo(GuestDrive drive) {
        return volume == null || plainName(volume).equals(plainName(drive.file()));
    }

    private static @Nullable String text(Props<?> inputs, PropertyPath path) {
        return inputs.at(path) instanceof Value.Text text ? text.value() : null;
    }

    private static String plainName(String volume) {
        return volume.replaceAll("([:/])base-", "$1vm-")
                .replaceAll("([:/])basevol-", "$1subvol-")
                .replaceFirst("(?<=.)/+$", "");
    }
}
