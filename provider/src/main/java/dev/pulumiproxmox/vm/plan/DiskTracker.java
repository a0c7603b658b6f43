package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmSettings;
import dev.pulumiproxmox.vm.state.KnownDisk;
import dev.pulumiproxmox.vm.state.VmMemory;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the volume of each slot that the program has declared, from one read of the VM to the next. */
public final class DiskTracker {
    private DiskTracker() {}

    /** State holds only the detached disks. The attached ones follow from its configuration and its inputs. */
    public static Map<String, KnownDisk> since(Stored<VmArgs, VmState> stored, LiveVm now) {
        VmState state = stored.outputs().value();
        VmMemory.Unfinished unfinished = state.memory().unfinished();
        Declared owned = VmSettings.declared(stored.inputs())
                .owning(VmSettings.CATALOG, unfinished == null ? List.of() : unfinished.owned());
        Map<String, KnownDisk> known = follow(state.memory().knownDisks(), stored.inputs(), owned, state.recall());
        return follow(known, stored.inputs(), owned, now);
    }

    /** @param previous the inputs of the last run, which tell whether a later size or fileId is an edit */
    static Map<String, KnownDisk> follow(
            Map<String, KnownDisk> known, Props<VmArgs> previous, Declared declared, LiveVm vm) {
        Map<String, KnownDisk> result = new TreeMap<>();
        declared.devices().forEach((slot, path) -> ownDisk(vm, slot, path)
                .map(drive -> attached(
                        drive, vm, DeclaredVolume.at(previous, path), previous.has(path) ? null : known.get(slot)))
                .ifPresent(disk -> result.put(slot, disk)));
        Set<String> taken = new HashSet<>();
        result.values().forEach(disk -> taken.add(disk.volume()));
        // A name is better proof than a key, so those that are still known by name choose first.
        for (boolean renamed : List.of(false, true)) {
            known.forEach((slot, disk) -> {
                if (!result.containsKey(slot) && mayBeRenamed(disk, vm) == renamed) {
                    result.put(slot, locate(slot, disk, vm, taken));
                }
            });
        }
        return result;
    }

    private static Optional<Drive> ownDisk(LiveVm vm, String slot, PropertyPath path) {
        return vm.config()
                .drive(slot)
                .filter(drive -> !drive.isCdrom() && drive.isOwnedBy(vm.id()))
                .filter(drive -> DevicePlanner.holds(vm.config(), slot, path));
    }

    /** @param before the disk as it was detached, if it has returned in this run */
    private static KnownDisk attached(Drive drive, LiveVm vm, DeclaredVolume wanted, @Nullable KnownDisk before) {
        Map<String, String> fixed = new HashMap<>(Slots.isOnBus(drive.slot()) ? Map.of() : drive.options());
        fixed.keySet().removeAll(Set.of("file", "size"));
        List<String> order = vm.config().bootOrder();
        KnownDisk.Attachment first = before != null && !before.lost() ? before.attachment() : null;
        return new KnownDisk(
                drive.file(),
                false,
                null,
                vm.node(),
                new KnownDisk.Attachment(
                        drive.options().get("size"),
                        fixed,
                        order.contains(drive.slot()) ? order : List.of(),
                        first != null
                                ? first.declaredSize()
                                : Optional.ofNullable(wanted.size())
                                        .map(DiskSize::toString)
                                        .orElse(null),
                        first != null ? first.declaredFileId() : wanted.fileId()));
    }

    private static boolean mayBeRenamed(KnownDisk disk, LiveVm vm) {
        return !disk.node().equals(vm.node());
    }

    private static KnownDisk locate(String slot, KnownDisk disk, LiveVm vm, Set<String> taken) {
        if (disk.lost()) {
            return disk;
        }
        // A disk that a running VM could not let go of stays in its slot until the next start.
        String key = disk.unusedSlot() != null ? disk.unusedSlot() : slot;
        Stream<Drive> byKey = vm.current().drive(key).stream()
                .filter(drive -> mayBeRenamed(disk, vm) && !drive.isCdrom() && drive.isOwnedBy(vm.id()))
                .filter(drive -> Slots.isUnused(key) || !vm.config().has(key));
        Stream<Drive> byName = Stream.of(vm.config(), vm.current())
                .flatMap(config -> config.attachedAndUnusedDrives().stream())
                .filter(drive -> drive.file().equals(disk.volume()));
        Drive found = Stream.concat(byKey, byName)
                .filter(drive -> !taken.contains(drive.file()))
                .findFirst()
                .orElse(null);
        if (found == null) {
            return disk.asLost();
        }
        taken.add(found.file());
        return disk.foundAs(found.file(), Slots.isUnused(found.slot()) ? found.slot() : null, vm.node());
    }
}
