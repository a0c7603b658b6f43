package dev.pulumiproxmox.lookup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Spelling;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.GuestKind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The one guest that a lookup names.
 *
 * @param config its configuration, less a cloud-init password
 */
record FoundGuest(GuestSummary summary, Map<String, String> config, Map<String, String> macAddresses) {
    private static final Pattern MAC = Pattern.compile("(?:\\p{XDigit}{2}:){5}\\p{XDigit}{2}");
    private static final int NAMED_MATCHES = 10;

    static void check(Props<?> arguments, GuestKind kind, Problems problems) {
        if (arguments.tree().fields().isEmpty()) {
            problems.error(
                    PropertyPath.of("vmId"),
                    "nothing says which " + kind.noun() + " to find",
                    "Give vmId, name or another filter");
        }
    }

    /** It fails unless exactly one guest matches. */
    static FoundGuest in(GuestDirectory directory, @Nullable Integer vmId, GuestFilter filter) {
        GuestKind kind = directory.kind();
        List<GuestSummary> candidates = directory.candidates(filter, vmId);
        List<GuestSummary> found = candidates.stream().filter(filter::matches).toList();
        if (found.isEmpty()) throw noMatch(vmId, filter.name(), candidates, directory);
        if (found.size() > 1) throw ambiguous(found, kind);
        GuestSummary guest = found.get(0);
        JsonNode json = directory
                .cluster()
                .api()
                .get(
                        directory.context(),
                        ApiRequest.get(
                                "read " + kind.title(guest.vmId()), kind.path(guest.node(), guest.vmId(), "config")));
        Map<String, String> config = new TreeMap<>();
        Map<String, String> macs = new TreeMap<>();
        json.forEachEntry((key, value) -> {
            if (value.isValueNode() && !key.equals("cipassword") && !key.equals("digest"))
                config.put(key, value.asText());
            Matcher mac = MAC.matcher(value.asText());
            if (key.matches("net\\d+") && mac.find()) macs.put(key, mac.group().toUpperCase(Locale.ROOT));
        });
        return new FoundGuest(guest, config, macs);
    }

    private static UserError noMatch(
            @Nullable Integer vmId, @Nullable String name, List<GuestSummary> candidates, GuestDirectory directory) {
        String noun = directory.kind().noun();
        String unseen = "Check the filters, and that the token has VM.Audit on the " + noun;
        if (vmId != null) {
            return directory.cluster().isIdFree(directory.context(), vmId)
                    ? new UserError(PropertyPath.of("vmId"), "there is no " + noun + " " + vmId, "Check the id")
                    : new UserError(
                            PropertyPath.of("vmId"),
                            vmId + " is in use, but not by a " + noun + " that matches",
                            unseen);
        }
        List<String> names = candidates.stream().map(GuestSummary::name).toList();
        if (name == null || names.stream().anyMatch(name::equalsIgnoreCase)) {
            return new UserError(PropertyPath.ROOT, "No " + noun + " passes all the filters", unseen);
        }
        return new UserError(
                PropertyPath.of("name"),
                "no " + noun + " matches \"" + name + "\"",
                Spelling.suggest(name, names, unseen));
    }

    private static UserError ambiguous(List<GuestSummary> found, GuestKind kind) {
        String some = found.stream()
                .limit(NAMED_MATCHES)
                .map(guest -> guest.vmId() + " (" + guest.name() + " on " + guest.node() + ")")
                .collect(Collectors.joining(", ", "", found.size() > NAMED_MATCHES ? " and more" : ""));
        return new UserError(
                PropertyPath.ROOT,
                found.size() + " " + kind.noun() + "s match: " + some,
                "Give vmId, or narrow the filters");
    }
}
