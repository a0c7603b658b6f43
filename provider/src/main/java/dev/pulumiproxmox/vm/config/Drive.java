package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.Map;
import java.util.Optional;

/** A disk or CD-ROM in its slot. */
public record Drive(String slot, Map<String, String> options) {
    public static final String EMPTY_CDROM = "none,media=cdrom";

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

    public boolean isBuiltinSeed() {
        return volume().filter(VolumeId::isCloudInitDrive).isPresent();
    }

    /** Whether Proxmox copies it with the VM, as it does all but an ISO. */
    public boolean travels() {
        return volume().isPresent() && (!isCdrom() || isBuiltinSeed());
    }

    public boolean isOwnedBy(int vmId) {
        return volume().filter(volume -> volume.isOwnedBy(vmId)).isPresent();
    }

    /** Whether this is a request for a volume, {@code STORAGE:GiB}, that Proxmox has yet to turn into one. */
    public boolean isAllocation() {
        return volume().filter(volume -> volume.name().matches("[0-9.]+|cloudinit"))
                .isPresent();
    }
}
