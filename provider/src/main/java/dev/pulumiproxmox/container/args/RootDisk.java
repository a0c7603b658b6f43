package dev.pulumiproxmox.container.args;

import dev.pulumiproxmox.guest.args.GuestPatterns;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Inline;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.TakesNumber;
import org.jspecify.annotations.Nullable;

@Doc("The volume that holds a container's root file system.")
public record RootDisk(
        @Doc(
                        "The storage that holds it; by default that of the container's other volumes, or else the emptiest. Editing it moves the volume, for which the container must stop.")
                @Matches(value = GuestPatterns.STORAGE, fix = "Give the id of a storage, such as local-lvm")
                @Nullable
                String storage,
        @Doc("Such as `20G` or `512M`; a bare number is GiB. It can grow but never shrink. A new one gets 8G.")
                @TakesNumber
                @Nullable
                String size,
        @Inline @Nullable MountOptions options) {}
