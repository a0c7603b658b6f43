package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.settings.Address;
import java.util.Set;

/** Classifies configuration keys by their names. */
public final class Slots {
    private static final Set<String> BUSES = Set.of("ide", "sata", "scsi", "virtio");

    private Slots() {}

    /** The key without its number: {@code scsi} for {@code scsi3}. */
    public static String family(String key) {
        return Address.familyOf(key);
    }

    public static boolean isNumbered(String key, String family) {
        return key.length() > family.length() && family(key).equals(family);
    }

    /** A slot that takes a disk or a CD-ROM. */
    public static boolean isOnBus(String key) {
        String family = family(key);
        return key.length() > family.length() && BUSES.contains(family);
    }

    /** Whether Proxmox counts the key as a drive, which includes the EFI disk and the TPM's state. */
    public static boolean isDrive(String key) {
        return isOnBus(key) || key.equals("efidisk0") || key.equals("tpmstate0");
    }

    public static boolean isNic(String key) {
        return isNumbered(key, "net");
    }

    public static boolean isUnused(String key) {
        return isNumbered(key, "unused");
    }
}
