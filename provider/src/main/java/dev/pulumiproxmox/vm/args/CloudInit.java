package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.cloudinit.CloudInitContent;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Inline;
import dev.pulumiproxmox.protocol.model.Matches;
import org.jspecify.annotations.Nullable;

@Doc("First-boot configuration, and how it reaches the guest.")
public record CloudInit(
        @Inline CloudInitContent content,
        @Doc("`cdrom` (the default): an ISO that the VM owns. `disk` (the default when `storage` takes no "
                        + "ISOs): a small disk that migrates with the VM. `builtin`: Proxmox's own drive.")
                @Nullable
                Delivery delivery,
        @Doc("A `CloudInitDisk` to attach. It excludes all content.")
                @Matches(value = Forms.VOLUME, fix = "Give a volume id such as local:iso/seed.iso")
                @Nullable
                String fileId,
        @Doc("Where the seed is kept. By default shared storage comes first.")
                @Matches(value = Forms.STORAGE, fix = "Give the id of a storage, such as local-lvm")
                @Nullable
                String storage,
        @Doc("Where the seed is attached. By default a free slot that the guest's kernel can see.")
                @Matches(
                        value = Forms.ANY_CASE_DRIVE,
                        fix = "Use ide0 to ide3, sata0 to sata5, scsi0 to scsi30 or virtio0 to virtio15")
                @Nullable
                String slot,
        @Doc("Existing snippet files, for `builtin` delivery.") @Nullable Snippets snippets,
        @Doc("Whether Proxmox's own drive upgrades all packages at first boot, as it does by default. For "
                        + "`builtin` delivery.")
                @Nullable
                Boolean upgrade) {}
