package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.storage.Store;
import dev.pulumiproxmox.simulator.storage.Volume;
import java.util.regex.Pattern;

/** What QEMU and Proxmox demand of a copy that is made while the VM writes to the disk. */
final class Mirror {
    private static final Pattern MACHINE_VERSION = Pattern.compile("pc-(?:[a-z0-9]+-)?(\\d+)\\.\\d+");

    private Mirror() {}

    /** The target's storage may round the size up. Only an EFI disk, of which QEMU uses a fixed part, allows that. */
    static void checkSize(Drive drive, Volume source, Store target) {
        ApiError.failIf(
                !drive.slot().equals("efidisk0") && target.spec().type().roundUp(source.size()) != source.size(),
                "block job (mirror) error: drive-" + drive.slot() + ": Source and target image have different sizes");
    }

    /** From machine version 10 on, the default of {@code aio} follows the disk to its new storage. */
    static void checkIoUring(Cluster cluster, Vm vm, Drive drive, StorageSpec from, StorageSpec to) {
        var pinned = MACHINE_VERSION.matcher(vm.value("machine"));
        boolean isOldMachine = cluster.isPve8() || (pinned.find() && Integer.parseInt(pinned.group(1)) < 10);
        boolean usesIoUring = drive.option("aio").isEmpty()
                ? isOldMachine && from.type().allowsIoUring()
                : drive.option("aio").equals("io_uring");
        ApiError.failIf(
                usesIoUring
                        && !from.id().equals(to.id())
                        && !to.type().allowsIoUring()
                        && !drive.slot().equals("efidisk0"),
                "target storage is known to cause issues with aio=io_uring (used by current drive)");
    }
}
