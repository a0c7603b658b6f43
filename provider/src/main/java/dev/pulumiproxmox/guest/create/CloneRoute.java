package dev.pulumiproxmox.guest.create;

import dev.pulumiproxmox.guest.args.CloneFrom;
import dev.pulumiproxmox.guest.config.GuestDrive;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.plan.DesiredGuest;
import dev.pulumiproxmox.pve.Listed;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a guest comes to its node. Proxmox clones to another node only from shared storage to shared storage; otherwise the
 * clone is made beside its source and then migrated.
 *
 * @param source null for a guest that is not a clone
 * @param createdOn the node that the guest is first on
 * @param storage where the clone's disks are copied to; null for where the source's are
 */
public record CloneRoute<G extends LiveGuest<G>>(
        @Nullable G source, String createdOn, String node, @Nullable String storage) {
    public static <G extends LiveGuest<G>> CloneRoute<G> direct(String node) {
        return new CloneRoute<>(null, node, node, null);
    }

    public static <G extends LiveGuest<G>> CloneRoute<G> ofClone(
            G source,
            String node,
            DesiredGuest desired,
            Map<String, Listed.Storage> besideSource,
            Map<String, Listed.Storage> onNode) {
        String storage = wantedStorage(source, desired)
                .filter(name -> besideSource.containsKey(name)
                        && besideSource.get(name).takes(source.kind().diskContent()))
                .or(() -> intermediateStorage(source, desired, besideSource, onNode))
                .orElse(null);
        boolean allShared = Stream.concat(
                        source.config().drives().stream().flatMap(drive -> drive.storage().stream()),
                        Stream.ofNullable(storage))
                .allMatch(name -> onNode.containsKey(name) && onNode.get(name).shared());
        return new CloneRoute<>(source, allShared ? node : source.node(), node, storage);
    }

    /** A shared storage to copy to first, if a migration could not bring some disk to the storage that it is meant for. */
    private static Optional<String> intermediateStorage(
            LiveGuest<?> source,
            DesiredGuest desired,
            Map<String, Listed.Storage> besideSource,
            Map<String, Listed.Storage> onNode) {
        boolean cannotMigrate = source.config().drives().stream()
                .filter(GuestDrive::travels)
                .anyMatch(drive -> {
                    Listed.Storage from = besideSource.get(drive.storage().orElseThrow());
                    Listed.Storage to =
                            desired.destination(drive.slot()).map(onNode::get).orElse(null);
                    return from != null
                            && to != null
                            && !onNode.containsKey(from.name())
                            && !from.traits().streamsTo(to.traits(), drive.format(), false);
                });
        return besideSource.values().stream()
                .filter(storage -> cannotMigrate
                        && Objects.requireNonNull(desired.args().cloneFrom()).isFull())
                .filter(storage -> storage.shared()
                        && storage.active()
                        && storage.canWrite(source.kind().diskContent())
                        && onNode.containsKey(storage.name()))
                .max(Comparator.comparingLong(Listed.Storage::freeBytes))
                .map(Listed.Storage::name);
    }

    /** If all disks are to end up on one storage, they are copied straight there. */
    private static Optional<String> wantedStorage(LiveGuest<?> source, DesiredGuest desired) {
        CloneFrom cloneFrom = Objects.requireNonNull(desired.args().cloneFrom());
        List<? extends GuestDrive> disks = source.config().drives().stream()
                .filter(drive -> !drive.isCdrom() && !drive.isSeed())
                .toList();
        Set<Optional<String>> destinations =
                disks.stream().map(drive -> desired.destination(drive.slot())).collect(Collectors.toSet());
        Optional<String> common =
                destinations.size() == 1 ? destinations.iterator().next() : Optional.empty();
        return common.or(() -> Optional.ofNullable(cloneFrom.storage())).filter(name -> cloneFrom.isFull());
    }
}
