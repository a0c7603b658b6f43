package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.protocol.model.TakesNumber;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("The processors of a VM.")
public record Cpu(
        @Doc("Cores in each socket.")
                @Pve(value = "cores", unset = "1", shown = true, privilege = "VM.Config.CPU")
                @Range(min = 1, max = 8192)
                @Nullable
                Integer cores,
        @Doc("Processor sockets.")
                @Pve(value = "sockets", unset = "1", shown = true, privilege = "VM.Config.CPU")
                @Range(min = 1, max = 64)
                @Nullable
                Integer sockets,
        @Doc("The model that the guest sees, such as `host` or `x86-64-v3`. A VM that is not a clone starts "
                        + "with `x86-64-v2-AES`.")
                @Pve(value = "cpu.cputype", unset = "kvm64", initial = "kvm64", privilege = "VM.Config.CPU")
                @Matches(value = "[A-Za-z0-9][A-Za-z0-9_.+-]*", fix = "Give a CPU model such as host or x86-64-v3")
                @Nullable
                String type,
        @Doc("Features to add or take away, such as `+aes` or `-pcid`.")
                @Pve(value = "cpu.flags", as = Meaning.AnyOrder.class, privilege = "VM.Config.CPU")
                @Matches(
                        value = "[+-][A-Za-z0-9_.-]+",
                        fix = "Give one flag an item, starting with + or -, such as +aes")
                @Nullable
                List<String> flags,
        @Doc("How many of the cores are plugged in. By default all are.")
                @Pve(value = "vcpus", privilege = "VM.Config.CPU", hotplug = "cpu")
                @Range(min = 1, max = 8192)
                @Nullable
                Integer vcpus,
        @Doc("The most host CPU time that the VM gets, in cores; 0 for no limit.")
                @Pve(value = "cpulimit", unset = "0", privilege = "VM.Config.CPU", hotplug = Pve.ALWAYS)
                @Range(min = 0, max = 128)
                @Nullable
                Double limit,
        @Doc("Its weight against other guests when the host is busy.")
                @Pve(value = "cpuunits", privilege = "VM.Config.CPU", hotplug = Pve.ALWAYS)
                @Range(min = 1, max = 10000)
                @Nullable
                Integer units,
        @Doc("Shows the guest a NUMA topology. Hot-plugging memory needs it.")
                @Pve(value = "numa", unset = "0", privilege = "VM.Config.CPU")
                @Nullable
                Boolean numa,
        @Doc("The host cores that the VM may run on, such as `0,4-7`. Only `root@pam` may set it.")
                @Pve("affinity")
                @Matches(value = "[0-9]+(-[0-9]+)?(,[0-9]+(-[0-9]+)?)*", fix = "Give cores and ranges such as 0,4-7")
                @Nullable
                String affinity,
        @Doc("Hides from the guest that it runs under KVM.")
                @Pve(value = "cpu.hidden", unset = "0", privilege = "VM.Config.CPU")
                @Nullable
                Boolean hidden,
        @Doc("The Hyper-V vendor that a Windows guest sees.")
                @Pve(value = "cpu.hv-vendor-id", privilege = "VM.Config.CPU")
                @Matches(value = "[A-Za-z0-9]{1,12}", fix = "Use up to 12 letters and digits")
                @Nullable
                String hypervVendorId,
        @Doc("The width of physical addresses: 8 to 64, or `host`.")
                @Pve(value = "cpu.phys-bits", privilege = "VM.Config.CPU")
                @Matches(value = "host|[89]|[1-5][0-9]|6[0-4]", fix = "Use 8 to 64, or host")
                @TakesNumber
                @Nullable
                String physicalBits,
        @Doc("How many of those address bits the guest may use.")
                @Pve(value = "cpu.guest-phys-bits", privilege = "VM.Config.CPU")
                @Range(min = 32, max = 64)
                @Nullable
                Integer guestPhysicalBits) {}
