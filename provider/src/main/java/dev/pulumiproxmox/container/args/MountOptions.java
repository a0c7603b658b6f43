package dev.pulumiproxmox.container.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("The options that a root disk and a mount share.")
public record MountOptions(
        @Doc("Turns POSIX access control lists on or off. By default the file system decides.") @Pve(".acl") @Nullable
                Boolean acl,
        @Doc("Turns on user quotas. Only a privileged container has them.")
                @Pve(value = ".quota", unset = "0")
                @Nullable
                Boolean quota,
        @Doc("Mounts it read-only.") @Pve(value = ".ro", unset = "0") @Nullable Boolean readOnly,
        @Doc("Includes it in replication jobs.") @Pve(value = ".replicate", unset = "1") @Nullable Boolean replicate,
        @Doc("Tells Proxmox that every node has this host folder, so that it does not block a migration.")
                @Pve(value = ".shared", unset = "0")
                @Nullable
                Boolean shared,
        @Doc("Options of the mount itself.")
                @Pve(value = ".mountoptions", as = Meaning.AnyOrder.class)
                @OneOf(
                        name = "MountFlag",
                        values = {"discard", "lazytime", "noatime", "nodev", "noexec", "nosuid"})
                @Nullable
                List<String> mountOptions,
        @Doc(
                        "How its owners map to those of the host: `passthrough`, or ranges such as `u:1000:1000:1`. It needs Proxmox 9.2.")
                @Pve(value = ".idmap", as = Meaning.AnyOrder.class)
                @Matches(
                        value = "passthrough|[ug]:[0-9]+:[0-9]+:[1-9][0-9]*",
                        fix = "Give passthrough, or one range an item, such as u:1000:1000:1")
                @Nullable
                List<String> idMap) {}
