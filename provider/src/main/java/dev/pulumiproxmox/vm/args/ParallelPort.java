package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("A parallel port of the host. Only `root@pam` may set it.")
public record ParallelPort(
        @Doc("Such as `/dev/parport0`.")
                @Pve(".device")
                @Required
                @Matches(value = "/dev/parport[0-9]+|/dev/usb/lp[0-9]+", fix = "Use /dev/parportN or /dev/usb/lpN")
                @Nullable
                String device) {}
