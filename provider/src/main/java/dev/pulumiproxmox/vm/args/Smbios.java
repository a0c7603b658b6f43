package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc(
        "The SMBIOS data that the guest reads, such as manufacturer and model. The UUID cannot be set, because the provider identifies the VM by it.")
public record Smbios(
        @Doc("The name of the manufacturer.")
                @Pve(value = "smbios1.manufacturer", privilege = "VM.Config.HWType")
                @Matches(value = ".{0,255}", fix = "Use one line of up to 255 characters")
                @Nullable
                String manufacturer,
        @Doc("The name of the product.")
                @Pve(value = "smbios1.product", privilege = "VM.Config.HWType")
                @Matches(value = ".{0,255}", fix = "Use one line of up to 255 characters")
                @Nullable
                String product,
        @Doc("The version of the product.")
                @Pve(value = "smbios1.version", privilege = "VM.Config.HWType")
                @Matches(value = ".{0,255}", fix = "Use one line of up to 255 characters")
                @Nullable
                String version,
        @Doc("The serial number.")
                @Pve(value = "smbios1.serial", privilege = "VM.Config.HWType")
                @Matches(value = ".{0,255}", fix = "Use one line of up to 255 characters")
                @Nullable
                String serial,
        @Doc("The stock-keeping unit.")
                @Pve(value = "smbios1.sku", privilege = "VM.Config.HWType")
                @Matches(value = ".{0,255}", fix = "Use one line of up to 255 characters")
                @Nullable
                String sku,
        @Doc("The family of products.")
                @Pve(value = "smbios1.family", privilege = "VM.Config.HWType")
                @Matches(value = ".{0,255}", fix = "Use one line of up to 255 characters")
                @Nullable
                String family) {}
