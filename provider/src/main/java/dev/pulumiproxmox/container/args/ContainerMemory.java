package dev.pulumiproxmox.container.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("The memory that a container may use.")
public record ContainerMemory(
        @Doc("Its memory in MiB. The default is 512.")
                @Pve(
                        value = "memory",
                        unset = "512",
                        shown = true,
                        privilege = "VM.Config.Memory",
                        hotplug = Pve.ALWAYS)
                @Range(min = 16)
                @Nullable
                Integer sizeMb,
        @Doc("Its swap in MiB. The default is 512.")
                @Pve(value = "swap", unset = "512", shown = true, privilege = "VM.Config.Memory", hotplug = Pve.ALWAYS)
                @Range(min = 0)
                @Nullable
                Integer swapMb) {}
