package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("The display adapter.")
public record Vga(
        @Doc("The adapter, or a serial port to show in its place.")
                @Pve(value = "vga.type", unset = "std", privilege = "VM.Config.HWType")
                @OneOf(
                        name = "VgaType",
                        values = {
                            "std",
                            "cirrus",
                            "vmware",
                            "qxl",
                            "qxl2",
                            "qxl3",
                            "qxl4",
                            "virtio",
                            "virtio-gl",
                            "serial0",
                            "serial1",
                            "serial2",
                            "serial3",
                            "none"
                        })
                @Nullable
                String type,
        @Doc("Its memory in MiB.")
                @Pve(value = "vga.memory", privilege = "VM.Config.HWType")
                @Range(min = 4, max = 512)
                @Nullable
                Integer memoryMb,
        @Doc("Shares the clipboard over this protocol.")
                @Pve(value = "vga.clipboard", privilege = "VM.Config.HWType")
                @OneOf(
                        name = "VgaClipboard",
                        values = {"vnc"})
                @Nullable
                String clipboard) {}
