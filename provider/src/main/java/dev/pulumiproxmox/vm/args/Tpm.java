package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.guest.args.GuestPatterns;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("A virtual TPM and the disk that keeps its state.")
public record Tpm(
        @Doc("The storage that holds its state; a change moves it.")
                @Matches(value = GuestPatterns.STORAGE, fix = "Give the id of a storage, such as local-lvm")
                @Nullable
                String storage,
        @Doc("The file format when it is created or moved.")
                @OneOf(
                        name = "DiskFormat",
                        values = {"raw", "qcow2", "vmdk"})
                @Nullable
                String format,
        @Doc("A new TPM is `v2.0`. It cannot change later.")
                @Pve(value = ".version", unset = "v1.2", initial = "v2.0", fixed = true)
                @OneOf(
                        name = "TpmVersion",
                        values = {"v1.2", "v2.0"})
                @Nullable
                String version) {}
