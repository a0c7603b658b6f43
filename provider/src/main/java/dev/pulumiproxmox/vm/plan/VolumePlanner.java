package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.vm.args.CloneFrom;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.Address;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.Slots;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides where each declared disk's volume is and how large, and refuses whatever would lose data. */
public final class VolumePlanner {

    private VolumePlanner() {}

    /** The options that ask Proxmox for the volume of a new drive. */
    static Map<String, String> request(Draft draft, String key, PropertyPath path) {
        Props<VmArgs> inputs = draft.goal().inputs();
        VolumeWish wish = VolumeWish.at(inputs, path);
        if (wish.volume() != null || inputs.has(path.child("volume"))) {
            return Map.of("file", Objects.requireNonNullElse(wish.volume(), "none"));
        }
        boolean sized = Slots.isOnBus(key) && !inputs.has(path.child("fileId"));
        if (sized && !inputs.has(path.child("size"))) {
            draft.refuse(
                    path,
                    "the VM has no disk in " + key + ", and nothing says what to put there",
                    draft.goal().isFrozen(path.child("size")) || draft.goal().isFrozen(path.child("fileId"))
                            ? "To make it anew, take its size and fileId out of ignoreChanges for one run"
                            : "Give a size, a fileId or a volume");
        }
        String storage = inputs.has(path.child("storage"))
                ? Objects.requireNonNullElse(wish.storage(), Site.UNKNOWN_STORAGE)
                : defaultStorage(draft, path.child("storage"), Objects.requireNonNullElse(wish.format(), "raw"));
        if (wish.format() != null && wish.fileId() == null) {
            checkFormat(draft, path, storage, wish.format());
        }
        Map<String, String> options = new LinkedHashMap<>();
        options.put(
                "file",
                storage + ":"
                        + (wish.fileId() != null
                                ? "0"
                                : sized && wish.size() != null ? wish.size().gibibytes() : "1"));
        if (wish.fileId() != null) options.put("import-from", wish.fileId());
        if (wish.format() != null) options.put("format", wish.format());
        return options;
    }

    public static String defaultStorage(Draft draft, PropertyPath path) {
        return defaultStorage(draft, path, "raw");
    }

    /** The storage of the VM's other disks, or else the emptiest. One that has the format, and that the token may fill, comes first. */
    private static String defaultStorage(Draft draft, PropertyPath path, String format) {
        if (!draft.site().isKnown()) {
            return Site.UNKNOWN_STORAGE;
        }
        Goal goal = draft.goal();
        List<Listed.Storage> usable = preferring(
                preferring(draft.site().taking(draft.node(), "images").toList(), storage -> storage.formats()
                        .contains(format)),
                storage -> draft.site().mayAllocate().test(storage.name()));
        Stream<String> declared = goal.declared().devices().keySet().stream()
                .filter(Slots::isDrive)
                .flatMap(key -> destination(goal, key).stream());
        Stream<String> present = draft.config().drives().stream()
                .filter(drive -> !drive.isCdrom() && !SeedDrive.isDiskSeed(drive))
                .flatMap(drive -> drive.storage().stream());
        Optional<String> chosen = Stream.of(declared, cloneStorage(goal).stream(), present)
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
        return chosen.orElse(Site.UNKNOWN_STORAGE);
    }

    /** Those that pass the test, or all if none does, so that the error names what a storage lacks. */
    private static List<Listed.Storage> preferring(List<Listed.Storage> storages, Predicate<Listed.Storage> test) {
        List<Listed.Storage> passing =
                storages.size() < 2 ? storages : storages.stream().filter(test).toList();
        return passing.isEmpty() ? storages : passing;
    }

    /** An empty disk must have a format of its storage. A copy falls back to the storage's own. */
    private static void checkFormat(Draft draft, PropertyPath device, String storage, String format) {
        draft.site()
                .storage(draft.node(), storage)
                .filter(found -> found.canWrite("images") && !found.formats().contains(format))
                .ifPresent(found -> draft.refuse(
                        device.child("format"),
                        "storage %s is of type %s, which has no %s disks".formatted(storage, found.type(), format),
                        "Remove format, or use a storage that keeps disks as files"));
    }

    /** The storage that the program wants a drive on, if it says. */
    public static Optional<String> destination(Goal goal, String key) {
        return Optional.ofNullable(goal.declared().devices().get(key))
                .filter(path -> !goal.isFrozen(path.child("storage")))
                .map(path -> VolumeWish.at(goal.inputs(), path).storage())
                .or(() -> cloneStorage(goal).filter(storage -> goal.baseline().has(key)));
    }

    static Optional<String> cloneStorage(Goal goal) {
        return Optional.ofNullable(goal.args().cloneFrom())
                .filter(source -> goal.stage().isBirth())
                .map(CloneFrom::storage);
    }

    static void plan(Draft draft) {
        for (Drive drive : draft.config().drives()) {
            PropertyPath path = draft.goal().declared().devices().get(drive.slot());
            if (drive.isCdrom()
                    || drive.isAllocation()
                    || draft.vacated().contains(drive.slot())
                    || !draft.live().config().has(drive.slot())) {
                continue;
            }
            if (path == null) {
                planMove(draft, drive, PropertyPath.of("cloneFrom", "storage"), null);
            } else if (DevicePlanner.holds(draft.config(), drive.slot(), path)) {
                planExisting(draft, drive, path);
            }
        }
    }

    private static void planExisting(Draft draft, Drive drive, PropertyPath path) {
        Goal goal = draft.goal();
        VolumeWish wish = VolumeWish.at(goal.inputs(), path);
        boolean contested = isContested(draft, drive, path);
        // A volume that the program itself attached gets the more exact refusals below, where one applies.
        if (contested && !goal.previous().has(path.child("volume"))) {
            refuseContested(draft, drive, path);
            return;
        }
        if (goal.stage() == Stage.UNBORN && goal.inputs().has(path.child("fileId"))) {
            draft.refuse(
                    path.child("fileId"),
                    "the clone gets its " + drive.slot() + " from its source",
                    "Remove fileId, or put the image in another slot");
        }
        if (!wish.isAttachedTo(drive) && !goal.isFrozen(path.child("volume"))) {
            if (drive.isOwnedBy(draft.live().id())) {
                draft.warn(
                        path.child("volume"),
                        drive.file() + " is detached from " + drive.slot() + " and kept as an unused disk",
                        "Delete it in Proxmox when its data is no longer needed");
            }
            draft.set(
                    drive.slot(),
                    OptionPlanner.withOption(draft.config(), new Address(drive.slot(), "file"), wish.volume()),
                    List.of(path.child("volume")));
        }
        planMove(draft, drive, path.child("storage"), wish.format());
        if (wish.size() != null && !goal.isFrozen(path.child("size"))) {
            planSize(draft, drive, path, wish.size());
        }
        if (contested && draft.problems().errors().stream().noneMatch(error -> path.covers(error.path()))) {
            refuseContested(draft, drive, path);
        }
    }

    /** Whether the program asks for a disk in a slot where someone else, such as a CSI driver, has put theirs. */
    private static boolean isContested(Draft draft, Drive drive, PropertyPath path) {
        Goal goal = draft.goal();
        if (goal.stage() == Stage.UNBORN
                || drive.isOwnedBy(draft.live().id())
                || goal.baseline().get(drive.slot(), "file", "").equals(drive.file())) {
            return false;
        } else if (goal.inputs().has(path.child("volume"))) {
            // State lacks the inputs of a run that failed, though that run may have attached this volume.
            boolean ofFailedRun = goal.owned().devices().containsKey(drive.slot())
                    && !goal.previous().has(path);
            return !VolumeWish.at(goal.inputs(), path).isAttachedTo(drive)
                    && !goal.previous().has(path.child("volume"))
                    && !ofFailedRun;
        }
        return Stream.of("size", "storage", "fileId")
                .map(path::child)
                .anyMatch(property ->
                        goal.inputs().has(property) && (goal.inputs().isUnknown(property) || !goal.isFrozen(property)));
    }

    private static void refuseContested(Draft draft, Drive drive, PropertyPath path) {
        String owner = drive.volume().stream()
                .flatMapToInt(volume -> volume.owner().stream())
                .mapToObj(id -> "belongs to VM " + id)
                .findFirst()
                .orElse("does not belong to this VM");
        draft.refuse(
                path,
                drive.slot() + " holds " + drive.file() + ", which " + owner,
                "Choose a free slot, or first take that disk off with removeDevices. To use it, declare it by volume");
    }

    private static void planMove(Draft draft, Drive drive, PropertyPath why, @Nullable String format) {
        String from = drive.storage().orElse("");
        destination(draft.goal(), drive.slot())
                .filter(storage -> !storage.equals(from))
                .ifPresent(storage -> {
                    if (!drive.isOwnedBy(draft.live().id())) {
                        refuseForeign(draft, drive, why, "moved");
                    } else if (isRunningTpm(draft, drive.slot())) {
                        refuseTpmMove(draft, why);
                    } else if (isPending(draft, drive.slot())) {
                        // The pending text would go on naming the volume that the move deletes.
                        draft.defer(why);
                    } else {
                        draft.add(Draft.Phase.MOVE, new Step.Move(drive.slot(), from, storage, format), why);
                    }
                });
    }

    static boolean isRunningTpm(Draft draft, String slot) {
        return slot.equals("tpmstate0") && draft.isHot();
    }

    static void refuseTpmMove(Draft draft, PropertyPath why) {
        draft.refuse(why, "Proxmox cannot move a TPM's state while the VM runs", "Set started to false for this run");
    }

    private static void planSize(Draft draft, Drive drive, PropertyPath device, DiskSize wanted) {
        PropertyPath path = device.child("size");
        boolean edited =
                !wanted.equals(VolumeWish.at(draft.goal().previous(), device).size());
        DiskSize actual = drive.size().orElse(null);
        if (actual == null ? edited : actual.compareTo(wanted) < 0) {
            if (drive.isOwnedBy(draft.live().id())) {
                planGrowth(draft, drive, path, wanted);
            } else {
                refuseForeign(draft, drive, path, "grown");
            }
        } else if (actual != null
                && edited
                && wanted.isShrinkFrom(actual)
                && !ReturningDisks.wasDeclared(draft.goal(), drive.slot(), wanted)) {
            draft.refuse(
                    path,
                    "Proxmox cannot shrink " + drive.slot() + " from " + actual + " to " + wanted,
                    "Set it to " + actual + " or more, or add a smaller disk and copy the data over");
        }
    }

    /** Proxmox grows the volume that the running VM has in the slot, which is not the one that waits to go in. */
    private static void planGrowth(Draft draft, Drive drive, PropertyPath path, DiskSize wanted) {
        String slot = drive.slot();
        boolean pending = isPending(draft, slot);
        if (pending && !draft.live().current().get(slot, "file", "").equals(drive.file())) {
            draft.defer(path);
            return;
        }
        String storage = destination(draft.goal(), slot).or(drive::storage).orElseThrow();
        draft.add(Draft.Phase.VOLUMES, new Step.Grow(slot, storage, wanted, pending), path);
        if (pending) {
            // Without a size, Proxmox measures the volume.
            draft.add(
                    Draft.Phase.VOLUMES,
                    Step.Write.of(slot, OptionPlanner.withOption(draft.config(), new Address(slot, "size"), null)));
        }
    }

    private static boolean isPending(Draft draft, String slot) {
        return draft.isHot() && draft.live().pendingKeys().contains(slot);
    }

    private static void refuseForeign(Draft draft, Drive drive, PropertyPath path, String done) {
        draft.refuse(
                path,
                drive.file() + " does not belong to this VM, so it is never " + done,
                "Declare it by volume, and change it where it is owned");
    }
}
