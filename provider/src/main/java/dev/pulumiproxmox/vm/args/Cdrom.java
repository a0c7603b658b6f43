package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("A CD-ROM drive.")
public record Cdrom(
        @Doc("The ISO in the drive, `none` for an empty one, or `cdrom` for the host's own.")
                @Pve(value = ".file", initial = "none")
                @Matches(value = NamePatterns.MEDIUM, fix = "Give a volume id such as local:iso/debian.iso, or none")
                @Nullable
                String fileId) {}
