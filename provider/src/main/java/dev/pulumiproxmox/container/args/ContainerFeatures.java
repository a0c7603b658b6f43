package dev.pulumiproxmox.container.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc(
        "What a container may do beyond the default. A token may set only `nesting`, and only on an unprivileged container; the rest is for `root@pam`.")
public record ContainerFeatures(
        @Doc("Lets it run containers of its own. A recent systemd needs this too.")
                @Pve(value = "features.nesting", unset = "0", privilege = "VM.Allocate")
                @Nullable
                Boolean nesting,
        @Doc("Allows the `keyctl` system call, which Docker may need.")
                @Pve(value = "features.keyctl", unset = "0")
                @Nullable
                Boolean keyctl,
        @Doc("Allows FUSE file systems.") @Pve(value = "features.fuse", unset = "0") @Nullable Boolean fuse,
        @Doc("Lets it make device nodes.") @Pve(value = "features.mknod", unset = "0") @Nullable Boolean mknod,
        @Doc("Mounts `/sys` writable.") @Pve(value = "features.force_rw_sys", unset = "0") @Nullable
                Boolean writableSys,
        @Doc("The types of file system that it may mount, such as `nfs`.")
                @Pve(value = "features.mount", as = Meaning.AnyOrder.class)
                @Matches(value = "[A-Za-z0-9_]+", fix = "Give one type an item, such as nfs or cifs")
                @Nullable
                List<String> mountTypes) {}
