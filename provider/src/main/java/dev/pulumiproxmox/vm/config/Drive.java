package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.settings.Spellings;
import java.util.Map;
import java.util.Optional;

/**
 * A disk or CD-ROM in its slot.
 *
 * @param listedOwner the VM that the storage lists as the volume's owner, where the name does not show one; else 0
 */
public record Drive(String slot, Map<String, String> options, int listedOwner) {
    public static final String EMPTY_CDROM = "none,media=cdrom";

    /** With ten digits of the content's hash it fills the 20 characters of a serial number. */
    public static final String SEED_SERIAL_PREFIX = "pulumiseed";

    public Drive(String slot, Map<String, String> options) {
        this(slot, options, 0);
    }

    /** A volume id, a host path, {@code none} or {@code cdrom}. */
    public String file() {
        return options.getOrDefault("file", "none");
    }

    public Optional<VolumeId> volume() {
        return VolumeId.parse(file());
    }

    public Optional<String> storage() {
        return volume().map(VolumeId::storage);
    }

    public Optional<DiskSize> size() {
        return Optional.ofNullable(options.get("size")).flatMap(DiskSize::parseProxmox);
    }

    public boolean isCdrom() {
        return "cdrom".equals(options.get("media"));
    }

    public boolean isReadOnly() {
        return Spellings.isTrue(options.get("ro"));
    }

    /** A seed that the provider has imported as a disk. */
    public boolean isSeedDisk() {
        return !isCdrom() && options.getOrDefault("serial", "").matches(SEED_SERIAL_PREFIX + "[0-9a-f]{10}");
    }

    public boolean isBuiltinSeed() {
        return volume().filter(VolumeId::isCloudInitDrive).isPresent();
    }

    /** Whether Proxmox copies it with the VM. It copies every volume except an ISO. */
    public boolean travels() {
        return volume().isPresent() && (!isCdrom() || isBuiltinSeed());
    }

    public boolean isOwnedBy(int vmId) {
        return (listedOwner != 0 && listedOwner == vmId)
                || volume().filter(volume -> volume.isOwnedBy(vmId)).isPresent();
    }

    public String format() {
        return volume().map(VolumeId::format).orElse("raw");
    }

    /** Whether QEMU copies it while the VM runs. The TPM state, the cloud-init drive and unused disks are copied as files. */
    public boolean isMirrored() {
        return !isCdrom() && !Slots.isUnused(slot) && !slot.equals("tpmstate0");
    }

    /** Whether a mirror on the target gets exactly this disk's size. Of an EFI disk QEMU uses only a fixed part. */
    public boolean fitsMirror(Listed.Storage from, Listed.Storage to) {
        return slot.equals("efidisk0")
                || size().map(size -> from.traits().mirrorsTo(to.traits(), size))
                        .orElse(true);
    }

    /** Whether this is a request for a volume, {@code STORAGE:GiB}, that Proxmox has yet to turn into one. */
    public boolean isAllocation() {
        return volume().filter(volume -> volume.name().matches("[0-9.]+|cloudinit"))
                .isPresent();
    }
}
