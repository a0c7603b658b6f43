package dev.pulumiproxmox.lookup;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The conditions for finding a guest. Each one that is given must hold. */
public record GuestFilter(
        @Doc("Only guests of this name, in any letter case. A `*` stands for any run of characters.")
                @Matches(value = ".{1,255}", fix = "Give a name, or a pattern such as web-*")
                @Nullable
                String name,
        @Doc("Only guests that have all of these tags, in any letter case.")
                @Matches(value = "[^\\s,;]+", fix = "Give each tag as an item of its own")
                @Nullable
                List<String> tags,
        @Doc("Only guests on this node.")
                @Matches(value = "\\S+", fix = "Use a node's short name, such as pve1")
                @Nullable
                String node,
        @Doc("Only guests in this pool. The token needs Pool.Audit on it.")
                @Matches(value = "\\S+", fix = "Use a pool's id")
                @Nullable
                String pool,
        @Doc("Only templates if true, none if false.") @Nullable Boolean template) {

    /** The parts that the cluster's list knows without lag. */
    boolean mayMatch(String guestNode, @Nullable String guestPool) {
        return (node == null || node.equals(guestNode)) && (pool == null || pool.equals(guestPool));
    }

    boolean matches(GuestSummary guest) {
        return mayMatch(guest.node(), guest.pool())
                && (name == null || fits(lower(name), lower(guest.name())))
                && (tags == null
                        || tags.stream().allMatch(tag -> guest.tags().stream().anyMatch(tag::equalsIgnoreCase)))
                && (template == null || template == guest.template());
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
