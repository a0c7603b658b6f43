package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("A sound card.")
public record Audio(
        @Doc("The model that the guest sees; a new sound card is `ich9-intel-hda`.")
                @Pve(value = ".device", initial = "ich9-intel-hda")
                @OneOf(
                        name = "AudioDevice",
                        values = {"ich9-intel-hda", "intel-hda", "AC97"})
                @Nullable
                String device,
        @Doc("Where its sound goes.")
                @Pve(value = ".driver", unset = "spice")
                @OneOf(
                        name = "AudioDriver",
                        values = {"spice", "none"})
                @Nullable
                String driver) {}
