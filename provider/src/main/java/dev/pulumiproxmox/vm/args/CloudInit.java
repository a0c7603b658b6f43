package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.cloudinit.CloudInitContent;
import dev.pulumiproxmox.guest.args.GuestPatterns;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Inline;
import dev.pulumiproxmox.protocol.model.Matches;
import org.jspecify.annotations.Nullable;

@Doc("First-boot configuration, and how it reaches the guest.")
public record CloudInit(
        @Inline CloudInitContent content,
        @Doc(
                        "`disk`: a small disk that migrates, and is backed up, with the VM. `cdrom`: an ISO that the VM owns. "
                                + "`builtin`: Proxmox's own drive. By default a VM keeps the kind that it has, and its first seed is a `disk`. The first seed is a `cdrom` instead for Windows, Talos and Ignition, if `slot` is set, if `storage` takes ISOs, or if the cluster or the token cannot import a disk.")
                @Nullable
                Delivery delivery,
        @Doc("A `CloudInitDisk` to attach. It cannot be combined with any content property.")
                @Matches(value = GuestPatterns.VOLUME, fix = "Give a volume id such as local:iso/seed.iso")
                @Nullable
                String fileId,
        @Doc(
                        "Where the seed is kept. By default a disk is beside the VM's other disks, and an ISO on shared storage if there is one.")
                @Matches(value = GuestPatterns.STORAGE, fix = "Give the id of a storage, such as local-lvm")
                @Nullable
                String storage,
        @Doc("Where the seed is attached. By default a free slot that the guest's kernel can see.")
                @Matches(
                        value = NamePatterns.ANY_CASE_DRIVE,
                        fix = "Use ide0 to ide3, sata0 to sata5, scsi0 to scsi30 or virtio0 to virtio15")
                @Nullable
                String slot,
        @Doc("Existing snippet files, for `builtin` delivery.") @Nullable Snippets snippets,
        @Doc("Whether Proxmox's own drive upgrades all packages at first boot, as it does by default. For "
                        + "`builtin` delivery.")
                @Nullable
                Boolean upgrade) {}
