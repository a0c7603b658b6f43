package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.guest.config.GuestDrive;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A disk or CD-ROM in its slot.
 *
 * @param listedOwner the VM that the storage lists as the volume's owner, where the name does not show one; else 0
 */
public record Drive(String slot, Map<String, String> options, int listedOwner) implements GuestDrive {
    public static final String EMPTY_CDROM = "none,media=cdrom";

    /** With ten digits of the content's hash it fills the 20 characters of a serial number. */
    public static final String SEED_SERIAL_PREFIX = "pulumiseed";

    private static final Pattern SEED_SERIAL = Pattern.compile(SEED_SERIAL_PREFIX + "[0-9a-f]{10}");

    public Drive(String slot, Map<String, String> options) {
        this(slot, options, 0);
    }

    @Override
    public boolean isSeed() {
        return isBuiltinSeed() || isSeedDisk();
    }

    @Override
    public Map<String, String> fixedOptions() {
        Map<String, String> fixed = new HashMap<>(Slots.isOnBus(slot) ? Map.of() : options);
        fixed.keySet().removeAll(Set.of("file", "size"));
        return fixed;
    }

    @Override
    public boolean isCdrom() {
        return "cdrom".equals(options.get("media"));
    }

    /** A seed that the provider has imported as a disk. */
    public boolean isSeedDisk() {
        return !isCdrom()
                && SEED_SERIAL.matcher(options.getOrDefault("serial", "")).matches();
    }

    public boolean isBuiltinSeed() {
        return volume().filter(VolumeId::isCloudInitDrive).isPresent();
    }

    /** Proxmox copies every volume except an ISO. */
    @Override
    public boolean travels() {
        return volume().isPresent() && (!isCdrom() || isBuiltinSeed());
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
}
