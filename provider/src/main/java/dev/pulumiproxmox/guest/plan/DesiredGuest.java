package dev.pulumiproxmox.guest.plan;

import dev.pulumiproxmox.guest.args.CloneFrom;
import dev.pulumiproxmox.guest.args.GuestArgs;
import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.state.GuestMemory;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Declared;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a guest should become, and what is known of its past. */
public interface DesiredGuest {
    /**
     * A hidden key of the inputs that an import returns. No program has declared those, so none of them is owned. Check
     * drops the key, and so it lasts until the engine stores a program's own inputs.
     */
    PropertyPath IMPORTED = PropertyPath.of("__imported");

    Stage stage();

    Props<?> inputs();

    GuestArgs args();

    Declared declared();

    /** The inputs of the last run. */
    Props<?> previous();

    /** What earlier runs declared. */
    Declared owned();

    GuestMemory memory();

    GuestConfig<?, ?> baseline();

    /** The paths that are neither compared nor written: ignored ones, and in a preview unknown ones. */
    List<PropertyPath> frozen();

    /** Where the guest must go; null to leave it where it is. */
    @Nullable
    String node();

    /** Whether this call has just made the guest, so that no one else can hold its volumes. */
    default boolean isNew() {
        return stage().isCreate() && stage() != Stage.RESUMED && memory().unfinished() == null;
    }

    /** Whether the program gives this value to a boolean, and it is neither unknown nor ignored. */
    default boolean is(PropertyPath path, boolean value) {
        return new Value.Bool(value).equals(inputs().at(path)) && !isFrozen(path);
    }

    /** The paths that the next run must count as owned if this one fails. */
    default List<String> ownedPaths() {
        return Stream.concat(owned().paths().stream(), declared().paths().stream())
                .distinct()
                .toList();
    }

    /** The storage that the program wants a drive on, if it says. */
    default Optional<String> destination(String key) {
        return Optional.ofNullable(declared().devices().get(key))
                .filter(path -> !isFrozen(path.child("storage")))
                .map(path -> DeclaredVolume.at(inputs(), path).storage())
                .or(() -> cloneStorage().filter(storage -> baseline().has(key)));
    }

    default Optional<String> cloneStorage() {
        return Optional.ofNullable(args().cloneFrom())
                .filter(source -> stage().isCreate())
                .map(CloneFrom::storage);
    }

    default boolean isFrozen(PropertyPath path) {
        return frozen().stream().anyMatch(above -> above.covers(path));
    }

    /** The slots under {@code removeDevices}. */
    default List<String> removals() {
        List<String> slots = args().removeDevices();
        return slots == null || isFrozen(PropertyPath.of("removeDevices"))
                ? List.of()
                : slots.stream()
                        .map(slot -> slot.strip().toLowerCase(Locale.ROOT))
                        .toList();
    }

    /** Whether the program's value at the path is new in this run. */
    default boolean isEdited(PropertyPath path) {
        return !Objects.equals(inputs().at(path), previous().at(path));
    }

    /** The unknown values. A list with one in it is unknown as a whole. */
    static List<PropertyPath> unknowns(Props<?> inputs) {
        return unknowns(inputs.tree(), PropertyPath.ROOT).toList();
    }

    private static Stream<PropertyPath> unknowns(Value value, PropertyPath path) {
        if (!value.hasUnknown()) {
            return Stream.empty();
        }
        return value instanceof Value.Fields object
                ? object.fields().entrySet().stream()
                        .flatMap(entry -> unknowns(entry.getValue(), path.child(entry.getKey())))
                : Stream.of(path);
    }
}
