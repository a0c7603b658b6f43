package dev.pulumiproxmox.guest.preflight;

import com.google.common.collect.Sets;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.plan.DesiredGuest;
import dev.pulumiproxmox.guest.plan.GuestPlan;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.DatacenterOptions;
import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.settings.Spellings;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The datacenter may keep some tags, or all new ones, for administrators. */
public record TagRights(Preflight preflight) {
    private static final Address TAGS = Address.of("tags");

    public void check(DesiredGuest desired, LiveGuest<?> guest, GuestPlan plan) {
        String before = guest.config().get(TAGS);
        String after = plan.result().get(TAGS);
        if (Objects.equals(before, after) || preflight.permissions().has("/", "Sys.Modify")) {
            return;
        }
        DatacenterOptions options = DatacenterOptions.of(preflight.cluster(), preflight.context());
        // The plan for a guest that does not exist yet has them in lower case, whatever the datacenter says.
        String declared = options.caseSensitiveTags() ? desired.declared().text(TAGS) : null;
        List<String> restricted = Sets.symmetricDifference(
                        Set.copyOf(Spellings.words(before)),
                        Set.copyOf(Spellings.words(declared != null ? declared : after)))
                .stream()
                .filter(options::restrictsTag)
                .sorted()
                .toList();
        if (!restricted.isEmpty()) {
            preflight
                    .problems()
                    .error(
                            PropertyPath.of("tags"),
                            "the datacenter's options do not let the "
                                    + preflight.permissions().holder() + " add or remove "
                                    + String.join(", ", restricted),
                            "Allow that under Datacenter > Options, or grant Sys.Modify on /");
        }
    }
}
