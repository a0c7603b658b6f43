package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.guest.args.GuestPatterns;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.protocol.model.TakesNumber;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("One NUMA node of the guest.")
public record NumaNode(
        @Doc("Its virtual CPUs, such as `0-3`.")
                @Pve(value = ".cpus", as = Meaning.Ranges.class)
                @Required
                @Matches(value = GuestPatterns.RANGE, fix = "Give a number or a range such as 10-20")
                @TakesNumber
                @Nullable
                List<String> cpus,
        @Doc("Its memory in MiB.") @Pve(".memory") @Range(min = 1) @Nullable Integer memoryMb,
        @Doc("The host's NUMA nodes that back it.")
                @Pve(value = ".hostnodes", as = Meaning.Ranges.class)
                @Matches(value = GuestPatterns.RANGE, fix = "Give a number or a range such as 10-20")
                @TakesNumber
                @Nullable
                List<String> hostNodes,
        @Doc("How its memory is spread over those.")
                @Pve(".policy")
                @OneOf(
                        name = "NumaPolicy",
                        values = {"preferred", "bind", "interleave"})
                @Nullable
                String policy) {}
