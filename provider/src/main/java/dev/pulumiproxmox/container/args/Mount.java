package dev.pulumiproxmox.container.args;

import dev.pulumiproxmox.guest.args.GuestPatterns;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Inline;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.TakesNumber;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("A volume or a host folder that is mounted in a container.")
public record Mount(
        @Doc("Where it appears in the container, such as `/srv/data`.")
                @Pve(value = ".mp", kept = true, as = ContainerMeanings.Folder.class)
                @Matches(
                        value = ContainerMeanings.PATH,
                        fix = "Give an absolute path of ASCII without a comma, =, . or .. in it, such as /srv/data")
                @Nullable
                String path,
        @Doc(
                        "The storage that holds it; by default that of the container's other volumes, or else the emptiest. Editing it moves the volume, for which the container must stop.")
                @Matches(value = GuestPatterns.STORAGE, fix = "Give the id of a storage, such as local-lvm")
                @Nullable
                String storage,
        @Doc("Such as `20G` or `512M`; a bare number is GiB. It can grow but never shrink.") @TakesNumber @Nullable
                String size,
        @Doc(
                        "A volume that exists and has a file system, in place of `storage` and `size`. It may also be a folder of the host, which only `root@pam` may mount.")
                @Matches(
                        value = GuestPatterns.VOLUME + "|" + ContainerMeanings.PATH,
                        fix = "Give a volume id such as local-lvm:vm-100-disk-1, or a folder of the host")
                @Nullable
                String volume,
        @Doc("Lets other running guests write to the `volume` too, as is safe for a ZFS subvolume.") @Nullable
                Boolean multiAttach,
        @Doc("Includes it in backups. Proxmox leaves a mount out of them by default.")
                @Pve(value = ".backup", unset = "0")
                @Nullable
                Boolean backup,
        @Doc("Gives it the owner and mode of the folder that it is mounted on. It needs Proxmox 9.2.")
                @Pve(value = ".keepattrs", unset = "0")
                @Nullable
                Boolean keepAttributes,
        @Inline @Nullable MountOptions options) {}
