package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("A PCI device of the host, passed through.")
public record PciDevice(
        @Doc("The name of the `PciMapping` to use. Give this or `host`.")
                @Pve(".mapping")
                @Matches(value = NamePatterns.CONFIG_ID, fix = "Give the name of a PciMapping")
                @Nullable
                String mapping,
        @Doc("Its address, such as `0000:01:00.0`; several functions are joined by `;`. Only `root@pam` may "
                        + "set it.")
                @Pve(value = ".host", as = VmMeanings.PciAddress.class)
                @Matches(value = NamePatterns.PCI_ADDRESSES, fix = "Give an address such as 0000:01:00.0")
                @Nullable
                String host,
        @Doc("Plugs it in as PCI Express. Needs a `q35` machine.") @Pve(value = ".pcie", unset = "0") @Nullable
                Boolean pcie,
        @Doc("Makes it the guest's main display adapter.") @Pve(value = ".x-vga", unset = "0") @Nullable
                Boolean primaryGpu,
        @Doc("The kind of mediated device to create on it.")
                @Pve(".mdev")
                @Matches(value = "[^/.:,=\\s]+", fix = "Give the name of a mediated device type")
                @Nullable
                String mdev,
        @Doc("Shows its ROM to the guest.") @Pve(value = ".rombar", unset = "1") @Nullable Boolean romBar,
        @Doc("A ROM under `/usr/share/kvm` to show in its place. Only `root@pam` may set it.")
                @Pve(".romfile")
                @Matches(value = "[^,;=\\s]+", fix = "Give a file name with no comma or space")
                @Nullable
                String romFile,
        @Doc("Passes Intel graphics through in legacy mode.") @Pve(value = ".legacy-igd", unset = "0") @Nullable
                Boolean legacyIgd,
        @Doc("Whether the host binds it to `vfio` or keeps its present driver.")
                @Pve(value = ".driver", unset = "vfio")
                @OneOf(
                        name = "PciDriver",
                        values = {"vfio", "keep"})
                @Nullable
                String driver,
        @Doc("The vendor id that the guest sees.")
                @Pve(value = ".vendor-id", as = Meaning.AnyCase.class)
                @Matches(value = "0x[0-9a-fA-F]{4}", fix = "Use 0x and four hex digits")
                @Nullable
                String vendorId,
        @Doc("The device id that the guest sees.")
                @Pve(value = ".device-id", as = Meaning.AnyCase.class)
                @Matches(value = "0x[0-9a-fA-F]{4}", fix = "Use 0x and four hex digits")
                @Nullable
                String deviceId,
        @Doc("The subsystem vendor id that the guest sees.")
                @Pve(value = ".sub-vendor-id", as = Meaning.AnyCase.class)
                @Matches(value = "0x[0-9a-fA-F]{4}", fix = "Use 0x and four hex digits")
                @Nullable
                String subVendorId,
        @Doc("The subsystem device id that the guest sees.")
                @Pve(value = ".sub-device-id", as = Meaning.AnyCase.class)
                @Matches(value = "0x[0-9a-fA-F]{4}", fix = "Use 0x and four hex digits")
                @Nullable
                String subDeviceId) {}
