package dev.pulumiproxmox.guest.create;

import dev.pulumiproxmox.guest.apply.GuestOperation;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.guest.state.GuestState;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.Parallel;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the guest that a killed run has left unfinished. Each kind of guest has one of these in a run. */
public final class UnfinishedGuests {
    /** The guests that a preview has read and found without a marker, so that it reads each only once. */
    private record Unmarked(Set<Integer> ids) {}

    private @Nullable Map<String, List<Integer>> idsByName;

    /** Only guests of the right name are read, since no list shows descriptions. */
    public <G extends LiveGuest<G>> Optional<G> find(
            GuestOperation<G> operation,
            Predecessors<? extends GuestState<G>> known,
            String name,
            @Nullable Integer vmId) {
        Call call = operation.call();
        List<Integer> candidates = listByName(operation).getOrDefault(name, List.of());
        Map<Integer, Listed.Vm> listed = operation.cluster().vms().get(operation.context());
        Stream<Integer> declared = Stream.ofNullable(vmId).filter(listed::containsKey);
        List<G> marked = Stream.concat(declared, candidates.stream())
                .distinct()
                .flatMap(id -> operation.reader().find(id).stream())
                .filter(guest -> isUnfinished(known, guest))
                .toList();
        Optional<G> ours =
                marked.stream().filter(guest -> isBegunBy(call, guest)).findFirst();
        Problems problems = new Problems();
        ours.ifPresent(guest -> refuseTwin(guest, vmId, problems));
        problems.throwIfErrors();
        if (ours.isEmpty()) {
            marked.forEach(guest -> call.warn(
                    ("%s has this name and is marked as unfinished, but by another stack or an earlier version of the provider, "
                                    + "so it is left alone. If no stack holds it, delete it in Proxmox.")
                            .formatted(guest.capitalTitle())));
        }
        return ours;
    }

    /** Foresees what {@link #find} will return or refuse, from the list that a preview shares. */
    public static <G extends LiveGuest<G>> Optional<G> preview(
            GuestOperation<G> operation,
            Predecessors<? extends GuestState<G>> known,
            String name,
            @Nullable Integer vmId,
            Problems problems) {
        Set<Integer> unmarked = operation
                .memory()
                .shared(Unmarked.class, () -> new Unmarked(ConcurrentHashMap.newKeySet()))
                .ids();
        for (Listed.Vm listed :
                operation.cluster().vms().get(operation.context()).values()) {
            // A guest that was made seconds ago is listed without its name.
            boolean named =
                    listed.kind() == operation.kind() && name.equals(Objects.requireNonNullElse(listed.name(), name));
            G guest = !named || unmarked.contains(listed.id())
                    ? null
                    : operation.reader().find(listed.id()).orElse(null);
            if (guest == null) continue;
            if (!guest.config().has(Marker.KEY)) {
                unmarked.add(guest.id());
            } else if (isUnfinished(known, guest) && isBegunBy(operation.call(), guest)) {
                refuseTwin(guest, vmId, problems);
                return Optional.of(guest);
            }
        }
        return Optional.empty();
    }

    private static void refuseTwin(LiveGuest<?> begun, @Nullable Integer vmId, Problems problems) {
        if (vmId == null || vmId == begun.id()) return;
        problems.error(
                PropertyPath.of("vmId"),
                "a run that was killed has made this resource as %s, so %s would be its twin"
                        .formatted(begun.title(), begun.kind().title(vmId)),
                ("Finish it with vmId: %d, and change the id in a later run. Or delete that %s in Proxmox. "
                                + "If it is the one that --replace is to replace, add --refresh")
                        .formatted(begun.id(), begun.kind().noun()));
    }

    /** State format 1 made a marker of the URN alone. */
    public static boolean isBegunBy(Call call, LiveGuest<?> guest) {
        return guest.config().hasMarker(Marker.of(guest.kind(), call))
                || guest.config().hasMarker(Marker.of(guest.kind(), call.urn()));
    }

    /** Taken once, before this run makes any guest. A clone shows neither name nor marker until its first disk is copied. */
    private synchronized Map<String, List<Integer>> listByName(GuestOperation<?> operation) {
        if (idsByName == null) {
            Cluster cluster = operation.cluster();
            List<String> nodes = operation.reader().awaitOwnCreates();
            Map<Integer, String> names = new TreeMap<>();
            // The cluster's names lag, but must do for a node that is down, and for
            // a guest that is in neither list as it migrates.
            cluster.vms()
                    .fresh(operation.context())
                    .values()
                    .forEach(guest -> names.put(guest.id(), Objects.requireNonNullElse(guest.name(), "")));
            Parallel.flatMap(nodes, node -> cluster.guestsOn(operation.kind(), node)
                            .fresh(operation.context())
                            .values())
                    .forEach(guest -> names.put(guest.id(), guest.name()));
            idsByName = names.keySet().stream().collect(Collectors.groupingBy(names::get));
        }
        return idsByName;
    }

    /** If state holds the guest, its marker is only late. */
    private static <G extends LiveGuest<G>> boolean isUnfinished(Predecessors<? extends GuestState<G>> known, G guest) {
        return guest.config().hasMarker(Marker::showsCreate)
                && known.withId(guest.id())
                        .filter(state -> state.isMachine(guest))
                        .isEmpty();
    }

    /** The guest once the tasks of the killed run have ended. */
    public static <G extends LiveGuest<G>> G resume(GuestOperation<G> operation, G guest, @Nullable String pool) {
        operation.call().info("Resuming " + guest.title() + ", which an earlier run left unfinished.");
        operation.awaitTasks(guest);
        return operation.reader().rereadWithPower(operation.reader().presumingPool(guest, pool));
    }
}
