package dev.pulumiproxmox.guest.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("The order and delays with which a node starts and stops a guest. On a VM, setting it needs `Sys.Modify` on `/`.")
public record Startup(
        @Doc("Lower numbers start earlier and stop later.")
                @Pve(value = "startup.order", privilege = "VM.Config.Options", hotplug = Pve.ALWAYS)
                @Range(min = 0)
                @Nullable
                Integer order,
        @Doc("The wait before the next guest starts.")
                @Pve(value = "startup.up", privilege = "VM.Config.Options", hotplug = Pve.ALWAYS)
                @Range(min = 0)
                @Nullable
                Integer upDelaySeconds,
        @Doc("How long the node waits for this guest to shut down.")
                @Pve(value = "startup.down", privilege = "VM.Config.Options", hotplug = Pve.ALWAYS)
                @Range(min = 0)
                @Nullable
                Integer downDelaySeconds) {}
