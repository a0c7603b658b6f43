package dev.pulumiproxmox.volume;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Hidden;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.VolumeId;

/**
 * The outputs of a volume.
 *
 * @param unfinished whether a run that was killed has left the VM with which it was growing the volume
 */
public record VolumeState(
        @Doc("Its id in Proxmox, such as `local-lvm:vm-999999999-pulumi-data-1a2b3c4d`: what a VM takes as `volume`.")
                String volumeId,
        @Doc("The node that has it. For a shared storage, one of those that see it.") String node,
        @Doc("The storage that holds it.") String storage,
        @Doc("Its size, which the storage may have rounded up.") String size,
        @Doc("Its file format.") String format,
        @Doc("The VMID in its name.") int ownerId,
        @Hidden boolean shared,
        @Hidden boolean unfinished) {
    VolumeId id() {
        return VolumeId.parse(volumeId).orElseThrow();
    }

    DiskSize diskSize() {
        return DiskSize.parseProxmox(size).orElseThrow();
    }

    VolumeState with(String otherNode, boolean stillUnfinished) {
        return new VolumeState(volumeId, otherNode, storage, size, format, ownerId, shared, stillUnfinished);
    }
}
