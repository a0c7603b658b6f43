package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.storage.Storages;

/** Detaches and frees a VM's volumes. Proxmox keeps as unused, or frees, only the volumes that the VM's id owns. */
record OwnedVolumes(Storages storages, Vm vm) {
    boolean owns(Drive drive) {
        return drive.hasVolume()
                && !drive.isRemovable()
                && storages.nameOf(drive.file()).owner() == vm.id();
    }

    /** A disk becomes {@code unusedN}; the cloud-init volume is freed. */
    void detach(Drive drive) {
        if (drive.isCloudInit()) {
            free(drive);
            vm.inCloudInitDrive.clear();
        } else if (owns(drive)) {
            vm.addUnused(drive.file());
        }
    }

    void destroy(Drive drive, Caller caller) {
        if (owns(drive)) {
            caller.requireSpace(Storages.storageOf(drive.file()));
            ApiError.failIf(
                    vm.sharesVolume(drive),
                    "unable to delete '" + drive.file() + "' - volume is still in use (snapshot?)");
            free(drive);
        }
    }

    void free(Drive drive) {
        storages.locate(vm.node(), drive.file()).free();
    }

    /** Turns the disk in a slot into a base image. */
    void makeBase(Drive drive) {
        if (drive.hasVolume() && !drive.isCdrom() && !drive.isUnused()) {
            var location = storages.locate(vm.node(), drive.file());
            vm.config.put(
                    drive.slot(),
                    drive.withVolume(location.store().makeBase(location.volume()))
                            .print());
        }
    }
}
