package dev.pulumiproxmox.container.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("The processors that a container may use.")
public record ContainerCpu(
        @Doc("How many of the host's cores it sees. By default it sees all.")
                @Pve(value = "cores", privilege = "VM.Config.CPU", hotplug = Pve.ALWAYS)
                @Range(min = 1, max = 8192)
                @Nullable
                Integer cores,
        @Doc("The most CPU time that it may use, in cores; 0 for no limit.")
                @Pve(value = "cpulimit", unset = "0", privilege = "VM.Config.CPU", hotplug = Pve.ALWAYS)
                @Range(min = 0, max = 8192)
                @Nullable
                Double limit,
        @Doc("Its weight against other guests when the host is busy. The default is 100.")
                @Pve(value = "cpuunits", unset = "100", privilege = "VM.Config.CPU", hotplug = Pve.ALWAYS)
                @Range(min = 1, max = 10000)
                @Nullable
                Integer units) {}
