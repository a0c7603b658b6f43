package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("Options of the emulated chipset.")
public record MachineOptions(
        @Doc("Gives the guest an IOMMU of this kind.")
                @Pve(value = "machine.viommu", privilege = "VM.Config.HWType")
                @OneOf(
                        name = "Viommu",
                        values = {"intel", "virtio"})
                @Nullable
                String viommu,
        @Doc("The address width of that IOMMU.")
                @Pve(value = "machine.aw-bits", privilege = "VM.Config.HWType")
                @Range(min = 32, max = 64)
                @Nullable
                Integer addressWidthBits,
        @Doc("Offers the guest power state S3.")
                @Pve(value = "machine.enable-s3", privilege = "VM.Config.HWType")
                @Nullable
                Boolean suspendToRam,
        @Doc("Offers the guest power state S4.")
                @Pve(value = "machine.enable-s4", privilege = "VM.Config.HWType")
                @Nullable
                Boolean suspendToDisk) {}
