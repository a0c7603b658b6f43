package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.protocol.model.Range;
import org.jspecify.annotations.Nullable;

@Doc("Options of the emulated chipset.")
public record MachineOptions(
        @Doc("Gives the guest an IOMMU of this kind.")
                @Pve("machine.viommu")
                @OneOf(
                        name = "Viommu",
                        values = {"intel", "virtio"})
                @Nullable
                String viommu,
        @Doc("The address width of that IOMMU.") @Pve("machine.aw-bits") @Range(min = 32, max = 64) @Nullable
                Integer addressWidthBits,
        @Doc("Offers the guest power state S3.") @Pve("machine.enable-s3") @Nullable Boolean suspendToRam,
        @Doc("Offers the guest power state S4.") @Pve("machine.enable-s4") @Nullable Boolean suspendToDisk) {}
