package dev.pulumiproxmox.volume;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.protocol.model.TakesNumber;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Doc(
        "A VM disk with a life of its own. A VM attaches it as `disks.SLOT.volume`, and can be destroyed or replaced while the "
                + "data stays. No edit replaces it. It is deleted only when it leaves the program, and never while a guest holds it.")
@Example(
        """
        resources:
          data:
            type: proxmox:Volume
            properties:
              storage: local-lvm
              size: 100G
          db:
            type: proxmox:VirtualMachine
            properties:
              cloneFrom: { name: debian-12 }
              disks:
                scsi1: { volume: "${data.volumeId}" }
        """)
public record VolumeArgs(
        @Doc("The storage that holds it. It cannot be changed.")
                @Required
                @Matches(value = VolumeId.STORAGE_NAME, fix = "Give the id of a storage, such as local-lvm")
                @Nullable
                String storage,
        @Doc("Such as `20G` or `512M`; a bare number is GiB. It can grow but never shrink.")
                @Required
                @TakesNumber
                @Nullable
                String size,
        @Doc(
                        "The node whose local storage holds it, which cannot be changed. Default: the one with most free space there.")
                @Nullable
                String node,
        @Doc("Its file format, which cannot be changed. Default: `raw`.")
                @OneOf(
                        name = "DiskFormat",
                        values = {"raw", "qcow2", "vmdk"})
                @Nullable
                String format,
        @Doc("The VMID in its name, which no guest may have. A token needs `VM.Config.Disk` on it. Default: 999999999.")
                @Range(min = 100, max = 999_999_999)
                @Nullable
                Integer ownerId) {
    int owner() {
        return Objects.requireNonNullElse(ownerId, VolumeId.NO_GUEST);
    }

    /** Rounded up to KiB, in which Proxmox counts. Empty while it is unknown. */
    Optional<DiskSize> diskSize() {
        return Optional.ofNullable(size).flatMap(DiskSize::parse).map(DiskSize::inWholeKibibytes);
    }
}
