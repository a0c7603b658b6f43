package dev.pulumiproxmox.container.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("A device node of the host that a container may use. Only `root@pam` may add, change or remove one.")
public record ContainerDevice(
        @Doc("Its path, such as `/dev/dri/renderD128`.")
                @Pve(value = ".path", kept = true)
                @Matches(value = "(?=/dev/)" + ContainerMeanings.PATH, fix = "Give a path below /dev")
                @Nullable
                String path,
        @Doc("Its mode in the container, as text such as `0660`.")
                @Pve(".mode")
                @Matches(value = "0[0-7]{3}", fix = "Give four octal digits in quotes, such as \"0660\"")
                @Nullable
                String mode,
        @Doc("The user that owns it in the container.") @Pve(".uid") @Range(min = 0) @Nullable Integer uid,
        @Doc("The group that owns it in the container.") @Pve(".gid") @Range(min = 0) @Nullable Integer gid,
        @Doc("Keeps the container from writing to it.") @Pve(value = ".deny-write", unset = "0") @Nullable
                Boolean denyWrite) {}
