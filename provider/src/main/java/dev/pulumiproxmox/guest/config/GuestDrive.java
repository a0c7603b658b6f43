package dev.pulumiproxmox.guest.config;

import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.settings.Spellings;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A key of a guest that names a volume or a host path: a disk, a CD-ROM, a mount point or an unused disk. */
public interface GuestDrive {
    Pattern ALLOCATION = Pattern.compile("[0-9.]+|cloudinit");

    String slot();

    /** The volume is under the name {@code file}, whatever Proxmox calls it. */
    Map<String, String> options();

    /** The guest that the storage lists as the volume's owner, where the name does not show one; else 0. */
    int listedOwner();

    default boolean isCdrom() {
        return false;
    }

    /** Whether Proxmox copies it with the guest. */
    default boolean travels() {
        return volume().isPresent();
    }

    /** Whether the provider or Proxmox has made it, and can make it again, so that it holds none of the user's data. */
    default boolean isSeed() {
        return false;
    }

    /** The options that describe the volume's content, and that Proxmox forgets when it detaches it. */
    default Map<String, String> fixedOptions() {
        return Map.of();
    }

    /** A volume id, a host path, {@code none} or {@code cdrom}. */
    default String file() {
        return options().getOrDefault("file", "none");
    }

    default Optional<VolumeId> volume() {
        return VolumeId.parse(file());
    }

    default Optional<String> storage() {
        return volume().map(VolumeId::storage);
    }

    default Optional<DiskSize> size() {
        return Optional.ofNullable(options().get("size")).flatMap(DiskSize::parseProxmox);
    }

    default boolean isReadOnly() {
        return Spellings.isTrue(options().get("ro"));
    }

    default boolean isOwnedBy(int vmId) {
        return (listedOwner() != 0 && listedOwner() == vmId)
                || volume().filter(volume -> volume.isOwnedBy(vmId)).isPresent();
    }

    default String format() {
        return volume().map(VolumeId::format).orElse("raw");
    }

    /** Whether this is a request for a volume, {@code STORAGE:GiB}, that Proxmox has yet to turn into one. */
    default boolean isAllocation() {
        return volume().filter(volume -> ALLOCATION.matcher(volume.name()).matches())
                .isPresent();
    }
}
