package dev.pulumiproxmox.container.state;

import com.google.common.collect.Maps;
import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.guest.config.GuestDrive;
import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.guest.state.GuestMemory;
import dev.pulumiproxmox.guest.state.KnownDisk;
import dev.pulumiproxmox.guest.state.Unfinished;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the provider must remember of a container between runs. It is part of the released state format.
 *
 * @param sources the {@code fileId} or {@code cloneFrom} that it was created from, by name; none if it was imported
 * @param borrowed the volumes of others that the program has mounted, and that the container still names
 * @param listedVolumes the volumes whose names show no owner, and that their storage lists as this container's
 */
public record KnownContainer(
        Map<String, String> config,
        Map<String, String> current,
        Map<String, String> baseline,
        Map<String, String> sources,
        ContainerProof proof,
        @Nullable Map<String, KnownDisk> disks,
        @Nullable Unfinished unfinished,
        @Nullable List<String> borrowed,
        @Nullable List<String> listedVolumes)
        implements GuestMemory {
    /** The memory of a container that the provider reads for the first time. */
    public static KnownContainer meeting(ContainerConfig baseline, Map<String, String> sources, ContainerProof proof) {
        return new KnownContainer(
                baseline.values(), Map.of(), baseline.values(), sources, proof, null, null, null, null);
    }

    public LiveContainer recall(int id, String node, boolean running) {
        Map<String, Integer> owners =
                Maps.toMap(Objects.requireNonNullElse(listedVolumes, List.<String>of()), volume -> id);
        return new LiveContainer(
                id,
                node,
                running,
                new ContainerConfig(config, owners),
                new ContainerConfig(runningConfig(), owners),
                "");
    }

    public boolean isImported() {
        return sources.isEmpty();
    }

    public boolean hasBorrowed(String volume) {
        return borrowed != null && borrowed.contains(volume);
    }

    /** The memory with the disks followed to a new read, and a baseline without the inherited devices that are gone. */
    public KnownContainer following(LiveContainer container, Map<String, KnownDisk> known) {
        return new KnownContainer(
                config,
                current,
                baselineAfterSeeing(container.config()),
                sources,
                proof,
                known,
                unfinished,
                borrowed,
                listedVolumes);
    }

    /** The memory with these volumes among those that the program has mounted. */
    public KnownContainer borrowing(Stream<String> volumes) {
        List<String> all = Stream.concat(Stream.ofNullable(borrowed).flatMap(List::stream), volumes)
                .distinct()
                .toList();
        return new KnownContainer(config, current, baseline, sources, proof, disks, unfinished, all, listedVolumes);
    }

    /** The memory to store after a read of the container. */
    public KnownContainer seeing(LiveContainer container, ContainerProof now, @Nullable Unfinished stillUnfinished) {
        List<String> held = container
                .allDrives()
                .filter(drive -> !drive.isOwnedBy(container.id()))
                .map(GuestDrive::file)
                .filter(this::hasBorrowed)
                .distinct()
                .toList();
        List<String> listed =
                container.config().listedOwners().keySet().stream().sorted().toList();
        return new KnownContainer(
                container
                        .config()
                        .only(key -> !key.equals("lock") && !key.equals(Marker.KEY))
                        .values(),
                container.runningValues(),
                baselineAfterSeeing(container.config()),
                sources,
                now,
                disksAfterSeeing(container.config()),
                stillUnfinished,
                held.isEmpty() ? null : held,
                listed.isEmpty() ? null : listed);
    }
}
