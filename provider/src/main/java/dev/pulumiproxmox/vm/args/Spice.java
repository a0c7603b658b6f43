package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("Extras for a SPICE display. Only `root@pam` may set it.")
public record Spice(
        @Doc("Lets the client share a folder with the guest.")
                @Pve(value = "spice_enhancements.foldersharing", unset = "0")
                @Nullable
                Boolean folderSharing,
        @Doc("Which moving parts of the screen are sent as video.")
                @Pve(value = "spice_enhancements.videostreaming", unset = "off")
                @OneOf(
                        name = "SpiceVideoStreaming",
                        values = {"off", "all", "filter"})
                @Nullable
                String videoStreaming) {}
