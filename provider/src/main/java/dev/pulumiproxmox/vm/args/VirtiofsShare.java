package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("A host directory shared with the guest.")
public record VirtiofsShare(
        @Doc("The name of the `DirectoryMapping` to share.")
                @Pve(".dirid")
                @Required
                @Matches(value = NamePatterns.CONFIG_ID, fix = "Give the name of a DirectoryMapping")
                @Nullable
                String mapping,
        @Doc("How much the guest may cache.")
                @Pve(value = ".cache", unset = "auto")
                @OneOf(
                        name = "VirtiofsCache",
                        values = {"auto", "always", "metadata", "never"})
                @Nullable
                String cache,
        @Doc("Honours the guest's requests for direct I/O.") @Pve(value = ".direct-io", unset = "0") @Nullable
                Boolean directIo,
        @Doc("Shows POSIX ACLs to the guest.") @Pve(value = ".expose-acl", unset = "0") @Nullable Boolean exposeAcl,
        @Doc("Shows extended attributes to the guest.") @Pve(value = ".expose-xattr", unset = "0") @Nullable
                Boolean exposeXattr) {}
