package dev.pulumiproxmox.guest.plan;

import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.config.GuestDrive;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.state.GuestState;
import dev.pulumiproxmox.guest.state.KnownDisk;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.settings.Declared;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the volume of each slot that the program has declared, from one read of the guest to the next. */
public final class DiskTracker {
    private DiskTracker() {}

    /** State holds only the detached disks. The attached ones follow from its configuration and its inputs. */
    public static <S extends Record & GuestState<?>> Map<String, KnownDisk> since(
            Stored<?, S> stored, Declared before, LiveGuest<?> now) {
        S state = stored.outputs().value();
        Declared owned = before.owning(now.config().catalog(), state.memory().ownedByFailedRuns());
        Map<String, KnownDisk> known = follow(state.memory().knownDisks(), stored.inputs(), owned, state.recall());
        return follow(known, stored.inputs(), owned, now);
    }

    /** Follows the disks to a new read. {@code previous} tells whether a later size or fileId is an edit. */
    public static Map<String, KnownDisk> follow(
            Map<String, KnownDisk> known, Props<?> previous, Declared declared, LiveGuest<?> guest) {
        Map<String, KnownDisk> result = new TreeMap<>();
        declared.devices().forEach((slot, path) -> ownDisk(guest, slot, path)
                .map(drive -> attached(
                        drive, guest, DeclaredVolume.at(previous, path), previous.has(path) ? null : known.get(slot)))
                .ifPresent(disk -> result.put(slot, disk)));
        Set<String> taken = new HashSet<>();
        result.values().forEach(disk -> taken.add(disk.volume()));
        // A name is better proof than a key, so those that are still known by name choose first.
        for (boolean renamed : List.of(false, true)) {
            known.forEach((slot, disk) -> {
                if (!result.containsKey(slot) && mayBeRenamed(disk, guest) == renamed) {
                    result.put(slot, locate(slot, disk, guest, taken));
                }
            });
        }
        return result;
    }

    private static Optional<? extends GuestDrive> ownDisk(LiveGuest<?> guest, String slot, PropertyPath path) {
        return guest.config()
                .drive(slot)
                .filter(drive -> !drive.isCdrom() && drive.isOwnedBy(guest.id()))
                .filter(drive -> guest.config().holdsDevice(slot, path));
    }

    /** @param before the disk as it was detached, if it has returned in this run */
    private static KnownDisk attached(
            GuestDrive drive, LiveGuest<?> guest, DeclaredVolume wanted, @Nullable KnownDisk before) {

        List<String> order = guest.config().bootOrder();
        KnownDisk.Attachment first = before != null && !before.lost() ? before.attachment() : null;
        return new KnownDisk(
                drive.file(),
                false,
                null,
                guest.node(),
                new KnownDisk.Attachment(
                        drive.options().get("size"),
                        drive.fixedOptions(),
                        order.contains(drive.slot()) ? order : List.of(),
                        first != null
                                ? first.declaredSize()
                                : Optional.ofNullable(wanted.size())
                                        .map(DiskSize::toString)
                                        .orElse(null),
                        first != null ? first.declaredFileId() : wanted.fileId()));
    }

    private static boolean mayBeRenamed(KnownDisk disk, LiveGuest<?> guest) {
        return !disk.node().equals(guest.node());
    }

    private static KnownDisk locate(String slot, KnownDisk disk, LiveGuest<?> guest, Set<String> taken) {
        if (disk.lost()) {
            return disk;
        }
        // A disk that a running guest could not let go of stays in its slot until the next start.
        String key = disk.unusedSlot() != null ? disk.unusedSlot() : slot;
        Stream<? extends GuestDrive> byKey = guest.current().drive(key).stream()
                .filter(drive -> mayBeRenamed(disk, guest) && !drive.isCdrom() && drive.isOwnedBy(guest.id()))
                .filter(drive -> GuestConfig.isUnused(key) || !guest.config().has(key));
        Stream<GuestDrive> byName =
                guest.allDrives().filter(drive -> drive.file().equals(disk.volume()));
        GuestDrive found = Stream.concat(byKey, byName)
                .filter(drive -> !taken.contains(drive.file()))
                .findFirst()
                .orElse(null);
        if (found == null) {
            return disk.asLost();
        }
        taken.add(found.file());
        return disk.foundAs(found.file(), GuestConfig.isUnused(found.slot()) ? found.slot() : null, guest.node());
    }
}
