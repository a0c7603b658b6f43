package dev.pulumiproxmox.guest.create;

import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.guest.plan.DesiredGuest;
import dev.pulumiproxmox.guest.plan.GuestPlan;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.GuestKind;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The whole plan for a guest that does not exist yet. */
public interface GuestCreatePlan {
    DesiredGuest desired();

    GuestPlan plan();

    /** Its name in Proxmox. */
    String name();

    /** The node that it is first on. That is its clone source's, if Proxmox cannot clone straight to its own node. */
    String createdOn();

    /** Null for a guest that is not a clone, and in a preview for one whose source is yet to be made. */
    @Nullable
    LiveGuest<?> source();

    /** The plan's problems, and those of the create request itself. */
    default Problems problems() {
        Problems problems = plan().copyProblems();
        LiveGuest<?> source = source();
        if (source != null
                && !Objects.requireNonNull(desired().args().cloneFrom()).isFull()
                && !source.config().isTemplate()) {
            problems.error(
                    PropertyPath.of("cloneFrom", "full"),
                    source.title() + " is no template, and only a template has linked clones",
                    "Remove full: false");
        }
        GuestConfig<?, ?> result = plan().result();
        if (!Marker.fitsAfter(result.get("description"))) {
            problems.error(
                    PropertyPath.of("description"),
                    "a new %s's description can have %d characters at most"
                            .formatted(result.kind().noun(), Marker.LONGEST_DESCRIPTION),
                    "Declare a shorter one");
        }
        return problems;
    }

    /** The declared name, or else the resource's name made DNS-safe. */
    static String nameOf(GuestKind kind, @Nullable String declared, String resource) {
        if (declared != null) return declared;
        String plain = Normalizer.normalize(resource, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^A-Za-z0-9]+", "-");
        String safe = plain.substring(0, Math.min(plain.length(), 63)).replaceAll("^-|-$", "");
        return safe.isEmpty() ? kind.noun().toLowerCase(Locale.ROOT) : safe;
    }
}
