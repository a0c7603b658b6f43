package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import org.jspecify.annotations.Nullable;

@Doc("What the guest reads as its maker and model. The UUID is not among them, since it proves which "
        + "machine this is.")
public record Smbios(
        @Doc("The name of the maker.")
                @Pve("smbios1.manufacturer")
                @Matches(value = ".{0,255}", fix = "Use one line of up to 255 characters")
                @Nullable
                String manufacturer,
        @Doc("The name of the product.")
                @Pve("smbios1.product")
                @Matches(value = ".{0,255}", fix = "Use one line of up to 255 characters")
                @Nullable
                String product,
        @Doc("The version of the product.")
                @Pve("smbios1.version")
                @Matches(value = ".{0,255}", fix = "Use one line of up to 255 characters")
                @Nullable
                String version,
        @Doc("The serial number.")
                @Pve("smbios1.serial")
                @Matches(value = ".{0,255}", fix = "Use one line of up to 255 characters")
                @Nullable
                String serial,
        @Doc("The stock-keeping unit.")
                @Pve("smbios1.sku")
                @Matches(value = ".{0,255}", fix = "Use one line of up to 255 characters")
                @Nullable
                String sku,
        @Doc("The family of products.")
                @Pve("smbios1.family")
                @Matches(value = ".{0,255}", fix = "Use one line of up to 255 characters")
                @Nullable
                String family) {}
