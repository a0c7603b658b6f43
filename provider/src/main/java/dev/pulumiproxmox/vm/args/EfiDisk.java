package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.guest.args.GuestPatterns;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("The disk that keeps the EFI variables of a VM with `bios: ovmf`.")
public record EfiDisk(
        @Doc("The storage that holds it; a change moves it.")
                @Matches(value = GuestPatterns.STORAGE, fix = "Give the id of a storage, such as local-lvm")
                @Nullable
                String storage,
        @Doc("The file format when it is created or moved.")
                @OneOf(
                        name = "DiskFormat",
                        values = {"raw", "qcow2", "vmdk"})
                @Nullable
                String format,
        @Doc("The size of the firmware; a new disk is `4m`. It cannot change later.")
                @Pve(value = ".efitype", unset = "2m", initial = "4m", fixed = true)
                @OneOf(
                        name = "EfiType",
                        values = {"2m", "4m"},
                        members = {"TwoMb", "FourMb"})
                @Nullable
                String type,
        @Doc("Starts with the usual Secure Boot keys, and Secure Boot on. It cannot change later.")
                @Pve(value = ".pre-enrolled-keys", unset = "0", fixed = true)
                @Nullable
                Boolean preEnrolledKeys) {}
