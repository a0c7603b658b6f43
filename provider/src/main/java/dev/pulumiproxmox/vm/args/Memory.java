package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("The memory of a VM.")
public record Memory(
        @Doc("Memory in MiB. A VM that is not a clone starts with 2048.")
                @Pve(
                        value = "memory.current",
                        unset = "512",
                        shown = true,
                        privilege = "VM.Config.Memory",
                        hotplug = "memory")
                @Range(min = 16)
                @Nullable
                Integer sizeMb,
        @Doc("The least memory, in MiB, that ballooning leaves the guest; 0 removes the balloon device.")
                @Pve(value = "balloon", privilege = "VM.Config.Memory", hotplug = Pve.ALWAYS)
                @Range(min = 0)
                @Nullable
                Integer balloonMb,
        @Doc("Its weight when the host hands out spare memory; 0 turns automatic ballooning off.")
                @Pve(value = "shares", unset = "1000", privilege = "VM.Config.Memory", hotplug = Pve.ALWAYS)
                @Range(min = 0, max = 50000)
                @Nullable
                Integer shares,
        @Doc("Lets the host merge identical pages with those of other guests.")
                @Pve(value = "allow-ksm", unset = "1", privilege = "VM.Config.Memory")
                @Nullable
                Boolean allowKsm,
        @Doc("Backs the memory with huge pages of this many MiB. Only `root@pam` may set it.")
                @Pve("hugepages")
                @OneOf(
                        name = "HugePages",
                        values = {"any", "2", "1024"},
                        members = {"Any", "TwoMb", "OneGb"})
                @Nullable
                String hugePages,
        @Doc("Keeps the huge pages reserved while the VM is stopped. Only `root@pam` may set it.")
                @Pve(value = "keephugepages", unset = "0")
                @Nullable
                Boolean keepHugePages) {}
