package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("Memory that the VM shares with the host or other VMs. Only `root@pam` may set it.")
public record SharedMemory(
        @Doc("Its size in MiB.") @Pve(".size") @Required @Range(min = 1) @Nullable Integer sizeMb,
        @Doc("The name under which others find it. By default the VMID.")
                @Pve(".name")
                @Matches(value = "[A-Za-z0-9-]+", fix = "Use letters, digits and -")
                @Nullable
                String name) {}
