package dev.pulumiproxmox.guest.plan;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.Listed;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Chooses the storage of a new volume whose program names none. */
public final class DefaultStorage {
    private DefaultStorage() {}

    /** The storage of the guest's other disks, or else the emptiest. One that has the format, and that the token may fill, comes first. */
    public static String choose(GuestDraft<?> draft, PropertyPath path, String format) {
        if (!draft.facts().isKnown()) {
            return StorageFacts.UNKNOWN_STORAGE;
        }
        DesiredGuest desired = draft.desired();
        List<Listed.Storage> usable = preferring(
                preferring(
                        draft.facts()
                                .taking(draft.node(), draft.live().kind().diskContent())
                                .toList(),
                        storage -> storage.formats().contains(format)),
                storage -> draft.facts().mayAllocate().test(storage.name()));
        Stream<String> declared =
                desired.declared().devices().keySet().stream().flatMap(key -> desired.destination(key).stream());

        Stream<String> present = draft.config().drives().stream()
                .filter(drive -> !drive.isCdrom() && !drive.isSeed())
                .flatMap(drive -> drive.storage().stream());
        Optional<String> chosen = Stream.of(declared, desired.cloneStorage().stream(), present)
                .flatMap(names -> names)
                .filter(name ->
                        usable.stream().anyMatch(storage -> storage.name().equals(name)))
                .findFirst()
                .or(() -> usable.stream()
                        .max(Comparator.comparingLong(Listed.Storage::freeBytes))
                        .map(Listed.Storage::name));
        if (chosen.isEmpty()) {
            draft.refuse(
                    path,
                    "node " + draft.node() + " has no storage for disks that this login can see",
                    "Name one, or grant Datastore.AllocateSpace on one");
        }
        return chosen.orElse(StorageFacts.UNKNOWN_STORAGE);
    }

    /** Those that pass the test, or all if none does, so that the error names what a storage lacks. */
    private static List<Listed.Storage> preferring(List<Listed.Storage> storages, Predicate<Listed.Storage> test) {
        List<Listed.Storage> passing =
                storages.size() < 2 ? storages : storages.stream().filter(test).toList();
        return passing.isEmpty() ? storages : passing;
    }
}
