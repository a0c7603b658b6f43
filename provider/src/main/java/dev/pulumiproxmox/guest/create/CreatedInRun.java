package dev.pulumiproxmox.guest.create;

import dev.pulumiproxmox.guest.args.CloneFrom;
import dev.pulumiproxmox.guest.args.GuestArgs;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The guests of one kind that this run creates, or in a preview will create, for the later ones that clone them. */
public final class CreatedInRun<P extends GuestCreatePlan> {
    private final Map<String, Integer> guestsByName = new ConcurrentHashMap<>();
    private final Map<String, Integer> templatesByName = new ConcurrentHashMap<>();
    private final Map<String, P> planned = new ConcurrentHashMap<>();
    /** This preview will create the guest, which a later one may clone. */
    public void plan(P createPlan) {
        GuestArgs args = createPlan.desired().args();
        planned.merge(
                "name " + key(createPlan.name()),
                createPlan,
                (earlier, later) -> mayBeTemplate(earlier) && !mayBeTemplate(later) ? earlier : later);
        if (args.vmId() != null) {
            planned.put("id " + args.vmId(), createPlan);
        }
    }

    public Optional<P> planned(CloneFrom source) {
        return Optional.ofNullable(planned.get(
                source.vmId() != null ? "id " + source.vmId() : "name " + key(String.valueOf(source.name()))));
    }

    /** Whether the guest that this preview will create under the source's name loses to a template of that name. */
    public boolean yieldsToTemplate(CloneFrom source) {
        return source.vmId() == null
                && planned(source).filter(guest -> !mayBeTemplate(guest)).isPresent();
    }

    private static boolean mayBeTemplate(GuestCreatePlan guest) {
        return Boolean.TRUE.equals(guest.desired().args().template())
                || guest.desired().inputs().isUnknown(PropertyPath.of("template"));
    }

    public void record(P createPlan, int vmId) {
        boolean template = Boolean.TRUE.equals(createPlan.desired().args().template());
        (template ? templatesByName : guestsByName).put(key(createPlan.name()), vmId);
    }

    Optional<Integer> guestNamed(String name) {
        return Optional.ofNullable(guestsByName.get(key(name)));
    }

    Optional<Integer> templateNamed(String name) {
        return Optional.ofNullable(templatesByName.get(key(name)));
    }

    private static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
