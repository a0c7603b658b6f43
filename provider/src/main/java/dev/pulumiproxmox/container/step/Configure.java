package dev.pulumiproxmox.container.step;

import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.step.FreedVolumes;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.ApiRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One change of the configuration. A description is sent with the identity line and the marker that the container has. */
public record Configure(Map<String, String> sets, List<String> deletes) implements ContainerStep {
    private static final String DESCRIPTION = "description";

    @Override
    public LiveContainer run(LiveContainer container, ContainerApi api) {
        List<String> waiting = container.pendingKeys().stream()
                .filter(deletes::contains)
                .filter(container.config()::has)
                .toList();
        if (!waiting.isEmpty()) {
            // A delete leaves a pending value in place, and the next start would set it. The next plan has the rest.
            api.requests()
                    .send(ApiRequest.put(
                                    "take back the pending " + String.join(", ", waiting) + " of " + container.title(),
                                    container.path("config"))
                            .with("revert", String.join(",", waiting))
                            .with(container.digestParameter()));
            return container.withoutDigest();
        }
        Map<String, String> values = new TreeMap<>(sets);
        List<String> removed = new ArrayList<>(deletes);
        if (sets.containsKey(DESCRIPTION) || deletes.contains(DESCRIPTION)) {
            ContainerConfig config = container.config();
            String text = config.storedDescription(
                    sets.get(DESCRIPTION), config.marker().orElse(null));
            if (text != null) {
                values.put(DESCRIPTION, text);
                removed.remove(DESCRIPTION);
            }
        }
        ApiRequest request = ApiRequest.put(
                        "change " + describe() + " of " + container.title(), container.path("config"))
                .with(values)
                .with("delete", removed.isEmpty() ? null : String.join(",", removed))
                .with(container.digestParameter());
        api.requests().send(api.requests().clear(request, container, frees()));
        return container.withoutDigest();
    }

    @Override
    public void needs(ContainerNeeds out) {
        sets.forEach(out::write);
        deletes.forEach(key -> out.write(key, null));
    }

    /** Sets one key, or with null deletes it. */
    public static Configure of(String key, @Nullable String text) {
        return text == null ? new Configure(Map.of(), List.of(key)) : new Configure(Map.of(key, text), List.of());
    }

    public Stream<String> keys() {
        return Stream.concat(sets.keySet().stream(), deletes.stream()).sorted();
    }

    /** Deleting the key of an unused volume frees that volume, if it is the container's own. */
    @Override
    public FreedVolumes frees() {
        return new FreedVolumes(
                key -> GuestConfig.isUnused(key) && deletes.contains(key), false, PropertyPath.of("mounts"), "changed");
    }

    @Override
    public String describe() {
        return keys().collect(Collectors.joining(", "));
    }
}
