package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.vm.config.Drive;

/** Which volumes a migration can copy while no VM runs on them. It streams them as they are, and converts nothing. */
public final class OfflineCopy {
    private OfflineCopy() {}

    /** ZFS speaks only its own stream, and a qcow2 or vmdk file fits on no block storage. */
    public static boolean isPossible(Drive drive, Listed.Storage from, Listed.Storage to) {
        return from.type().equals("zfspool") == to.type().equals("zfspool")
                && !(drive.file().matches(".*\\.(qcow2|vmdk)") && to.type().matches("lvm|lvmthin|rbd"));
    }
}
