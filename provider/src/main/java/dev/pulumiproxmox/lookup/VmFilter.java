package dev.pulumiproxmox.lookup;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The conditions for finding a VM. Each one that is given must hold. */
public record VmFilter(
        @Doc("Only VMs of this name, in any letter case. A `*` stands for any run of characters.")
                @Matches(value = ".{1,255}", fix = "Give a name, or a pattern such as web-*")
                @Nullable
                String name,
        @Doc("Only VMs that have all of these tags, in any letter case.")
                @Matches(value = "[^\\s,;]+", fix = "Give each tag as an item of its own")
                @Nullable
                List<String> tags,
        @Doc("Only VMs on this node.") @Matches(value = "\\S+", fix = "Use a node's short name, such as pve1") @Nullable
                String node,
        @Doc("Only VMs in this pool. The token needs Pool.Audit on it.")
                @Matches(value = "\\S+", fix = "Use a pool's id")
                @Nullable
                String pool,
        @Doc("Only templates if true, none if false.") @Nullable Boolean template) {

    /** The parts that the cluster's list knows without lag. */
    boolean mayMatch(String vmNode, @Nullable String vmPool) {
        return (node == null || node.equals(vmNode)) && (pool == null || pool.equals(vmPool));
    }

    boolean matches(VirtualMachineSummary vm) {
        return mayMatch(vm.node(), vm.pool())
                && (name == null || fits(lower(name), lower(vm.name())))
                && (tags == null
                        || tags.stream().allMatch(tag -> vm.tags().stream().anyMatch(tag::equalsIgnoreCase)))
                && (template == null || template == vm.template());
    }

    /** This avoids a regular expression, whose running time would explode with the number of stars. */
    private static boolean fits(String pattern, String text) {
        String[] parts = pattern.split("\\*", -1);
        if (parts.length == 1) return text.equals(pattern);
        if (!text.startsWith(parts[0])) return false;
        int position = parts[0].length();
        for (int i = 1; i < parts.length - 1; i++) {
            int found = text.indexOf(parts[i], position);
            if (found < 0) return false;
            position = found + parts[i].length();
        }
        return text.substring(position).endsWith(parts[parts.length - 1]);
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
