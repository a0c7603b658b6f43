package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("A USB device of the host, or a SPICE redirection port.")
public record UsbDevice(
        @Doc("The name of the `UsbMapping` to use. Give this or `host`.")
                @Pve(".mapping")
                @Matches(value = NamePatterns.CONFIG_ID, fix = "Give the name of a UsbMapping")
                @Nullable
                String mapping,
        @Doc("`spice`; or `vendor:product` or `bus-port`, which only `root@pam` may set.")
                @Pve(value = ".host", as = Meaning.AnyCase.class)
                @Matches(
                        value = "(?i)spice|(0x)?[0-9a-f]{4}:(0x)?[0-9a-f]{4}|[0-9]+-[0-9]+(\\.[0-9]+)*",
                        fix = "Use spice, an id such as 046d:c52b, or a port such as 1-2.3")
                @Nullable
                String host,
        @Doc("Plugs it into a USB 3 controller, on old machine versions.") @Pve(value = ".usb3", unset = "0") @Nullable
                Boolean usb3) {}
