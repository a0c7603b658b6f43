package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.protocol.model.Spelling;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.Appliance;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Finds a name in the appliance list. Only the entry's URL and checksum are used. Proxmox's own download would store the
 * file under the list's name, which every stack and {@code pveam} share, so that nobody could prove that it is theirs.
 */
final class ApplianceFinder {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");
    private static final Comparator<Appliance> PREFERRED = Comparator.comparing(
                    (Appliance entry) -> entry.file().contains("_amd64."))
            .thenComparing(entry -> NUMBER.matcher(entry.file())
                    .replaceAll(number -> "0".repeat(18 - number.group().length()) + "$0"));

    private ApplianceFinder() {}

    /** The newest version on the first node that lists the name. */
    static Appliance find(String name, List<String> nodes, Function<String, Collection<Appliance>> listOn) {
        for (String node : nodes) {
            Optional<Appliance> found = newest(name, listOn.apply(node));
            if (found.isPresent()) return found.get();
        }
        Collection<Appliance> listed = listOn.apply(nodes.get(0));
        String update = "Run `pveam update` on the node, and choose from `pveam available`";
        throw new UserError(
                ImageRules.APPLIANCE,
                "the appliance list of node " + nodes.get(0) + " has no \"" + name + "\"",
                newest(name.replaceFirst("_.*", ""), listed)
                        .map(other -> "Use " + other.file() + ", or " + other.name() + " for whichever is listed")
                        .orElseGet(() -> Spelling.suggest(
                                name, listed.stream().map(Appliance::name).toList(), update)));
    }

    private static Optional<Appliance> newest(String name, Collection<Appliance> listed) {
        return listed.stream().filter(entry -> entry.isCalled(name)).max(PREFERRED);
    }
}
