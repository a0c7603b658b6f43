package dev.pulumiproxmox.lookup;

import dev.pulumiproxmox.protocol.model.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("A guest or a template, as the cluster lists it.")
public record GuestSummary(
        @Doc("Its VMID.") int vmId,
        @Doc("Its name, which for a container is its host name. Proxmox calls a VM that has none `VM` and its VMID.")
                String name,
        @Doc("The node that it is on.") String node,
        @Doc("The pool that it is in, if any and if the token has Pool.Audit on it.") @Nullable String pool,
        @Doc("Its tags, sorted. They are in lower case unless the datacenter's `tag-style` is case-sensitive.")
                List<String> tags,
        @Doc("Whether it is a template.") boolean template,
        @Doc("`running` or `stopped`; `unknown` while its node does not answer.") String status) {}
