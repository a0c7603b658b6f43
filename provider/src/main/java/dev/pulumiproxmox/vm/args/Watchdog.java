package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("A watchdog timer that acts when the guest stops resetting it.")
public record Watchdog(
        @Doc("The device that the guest sees.")
                @Pve(value = ".model", unset = "i6300esb", initial = "i6300esb")
                @OneOf(
                        name = "WatchdogModel",
                        values = {"i6300esb", "ib700"})
                @Nullable
                String model,
        @Doc("What happens when the timer runs out.")
                @Pve(".action")
                @OneOf(
                        name = "WatchdogAction",
                        values = {"reset", "shutdown", "poweroff", "pause", "debug", "none"})
                @Nullable
                String action) {}
