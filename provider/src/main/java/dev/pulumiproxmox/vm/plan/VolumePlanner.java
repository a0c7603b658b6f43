package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.vm.args.CloneFrom;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmSettings;
import dev.pulumiproxmox.vm.step.Grow;
import dev.pulumiproxmox.vm.step.Move;
import dev.pulumiproxmox.vm.step.Write;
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
        Props<VmArgs> inputs = draft.desired().inputs();
        DeclaredVolume declaredVolume = DeclaredVolume.at(inputs, path);
        if (declaredVolume.volume() != null || inputs.has(path.child("volume"))) {
            return Map.of("file", Objects.requireNonNullElse(declaredVolume.volume(), "none"));
        }
        boolean sized = Slots.isOnBus(key) && !inputs.has(path.child("fileId"));
        if (sized && !inputs.has(path.child("size"))) {
            draft.refuse(
                    path,
                    "the VM has no disk in " + key + ", and nothing says what to put there",
                    draft.desired().isFrozen(path.child("size"))
                                    || draft.desired().isFrozen(path.child("fileId"))
                            ? "To make it anew, take its size and fileId out of ignoreChanges for one run"
                            : "Give a size, a fileId or a volume");
        }
        String storage = inputs.has(path.child("storage"))
                ? Objects.requireNonNullElse(declaredVolume.storage(), ClusterFacts.UNKNOWN_STORAGE)
                : defaultStorage(
                        draft, path.child("storage"), Objects.requireNonNullElse(declaredVolume.format(), "raw"));
        if (declaredVolume.format() != null && declaredVolume.fileId() == null) {
            checkFormat(draft, path, storage, declaredVolume.format());
        }
        Map<String, String> options = new LinkedHashMap<>();
        options.put(
                "file",
                storage + ":"
                        + (declaredVolume.fileId() != null
                                ? "0"
                                : sized && declaredVolume.size() != null
                                        ? declaredVolume.size().gibibytes()
                                        : "1"));
        if (declaredVolume.fileId() != null) options.put("import-from", declaredVolume.fileId());
        if (declaredVolume.format() != null) options.put("format", declaredVolume.format());
        return options;
    }

    public static String defaultStorage(Draft draft, PropertyPath path) {
        return defaultStorage(draft, path, "raw");
    }

    /** The storage of the VM's other disks, or else the emptiest. One that has the format, and that the token may fill, comes first. */
    private static String defaultStorage(Draft draft, PropertyPath path, String format) {
        if (!draft.facts().isKnown()) {
            return ClusterFacts.UNKNOWN_STORAGE;
        }
        DesiredState desired = draft.desired();
        List<Listed.Storage> usable = preferring(
                preferring(draft.facts().taking(draft.node(), "images").toList(), storage -> storage.formats()
                        .contains(format)),
                storage -> draft.facts().mayAllocate().test(storage.name()));
        Stream<String> declared = desired.declared().devices().keySet().stream()
                .filter(Slots::isDrive)
                .flatMap(key -> destination(desired, key).stream());
        Stream<String> present = draft.config().drives().stream()
                .filter(drive -> !drive.isCdrom() && !drive.isSeedDisk())
                .flatMap(drive -> drive.storage().stream());
        Optional<String> chosen = Stream.of(declared, cloneStorage(desired).stream(), present)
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
        return chosen.orElse(ClusterFacts.UNKNOWN_STORAGE);
    }

    /** Those that pass the test, or all if none does, so that the error names what a storage lacks. */
    private static List<Listed.Storage> preferring(List<Listed.Storage> storages, Predicate<Listed.Storage> test) {
        List<Listed.Storage> passing =
                storages.size() < 2 ? storages : storages.stream().filter(test).toList();
        return passing.isEmpty() ? storages : passing;
    }

    /** An empty disk must have a format of its storage. A copy falls back to the storage's own. */
    private static void checkFormat(Draft draft, PropertyPath device, String storage, String format) {
        draft.facts()
                .storage(draft.node(), storage)
                .filter(found -> found.canWrite("images") && !found.formats().contains(format))
                .ifPresent(found -> draft.refuse(
                        device.child("format"),
                        "storage %s is of type %s, which has no %s disks".formatted(storage, found.type(), format),
                        "Remove format, or use a storage that keeps disks as files"));
    }

    /** The storage that the program wants a drive on, if it says. */
    public static Optional<String> destination(DesiredState desired, String key) {
        return Optional.ofNullable(desired.declared().devices().get(key))
                .filter(path -> !desired.isFrozen(path.child("storage")))
                .map(path -> DeclaredVolume.at(desired.inputs(), path).storage())
                .or(() -> cloneStorage(desired)
                        .filter(storage -> desired.baseline().has(key)));
    }

    static Optional<String> cloneStorage(DesiredState desired) {
        return Optional.ofNullable(desired.args().cloneFrom())
                .filter(source -> desired.stage().isCreate())
                .map(CloneFrom::storage);
    }

    static void plan(Draft draft) {
        for (Drive drive : draft.config().drives()) {
            PropertyPath path = draft.desired().declared().devices().get(drive.slot());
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
        DesiredState desired = draft.desired();
        DeclaredVolume declaredVolume = DeclaredVolume.at(desired.inputs(), path);
        boolean contested = isContested(draft, drive, path);
        // A volume that the program itself attached gets the more exact refusals below, where one applies.
        if (contested && !desired.previous().has(path.child("volume"))) {
            refuseContested(draft, drive, path);
            return;
        }
        if (desired.stage() == Stage.NOT_CREATED && desired.inputs().has(path.child("fileId"))) {
            draft.refuse(
                    path.child("fileId"),
                    "the clone gets its " + drive.slot() + " from its source",
                    "Remove fileId, or put the image in another slot");
        }
        if (!declaredVolume.isAttachedTo(drive) && !desired.isFrozen(path.child("volume"))) {
            if (drive.isOwnedBy(draft.live().id())) {
                draft.warn(
                        path.child("volume"),
                        drive.file() + " is detached from " + drive.slot() + " and kept as an unused disk",
                        "Delete it in Proxmox when its data is no longer needed");
            }
            draft.set(
                    drive.slot(),
                    VmSettings.CATALOG.patch(
                            draft.config(), new Address(drive.slot(), "file"), declaredVolume.volume()),
                    List.of(path.child("volume")));
        }
        planMove(draft, drive, path.child("storage"), declaredVolume.format());
        if (declaredVolume.size() != null && !desired.isFrozen(path.child("size"))) {
            planSize(draft, drive, path, declaredVolume.size());
        }
        if (contested && draft.problems().errors().stream().noneMatch(error -> path.covers(error.path()))) {
            refuseContested(draft, drive, path);
        }
    }

    /** Whether the program asks for a disk in a slot where someone else, such as a CSI driver, has put theirs. */
    private static boolean isContested(Draft draft, Drive drive, PropertyPath path) {
        DesiredState desired = draft.desired();
        if (desired.stage() == Stage.NOT_CREATED
                || drive.isOwnedBy(draft.live().id())
                || desired.baseline().get(drive.slot(), "file", "").equals(drive.file())) {
            return false;
        } else if (desired.inputs().has(path.child("volume"))) {
            // State lacks the inputs of a run that failed, though that run may have attached this volume.
            boolean ofFailedRun = desired.owned().devices().containsKey(drive.slot())
                    && !desired.previous().has(path);
            return !DeclaredVolume.at(desired.inputs(), path).isAttachedTo(drive)
                    && !desired.previous().has(path.child("volume"))
                    && !ofFailedRun;
        }
        return Stream.of("size", "storage", "fileId")
                .map(path::child)
                .anyMatch(property -> desired.inputs().has(property)
                        && (desired.inputs().isUnknown(property) || !desired.isFrozen(property)));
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
        destination(draft.desired(), drive.slot())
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
                        draft.add(Draft.Phase.MOVE, new Move(drive.slot(), storage, format, why), why);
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
        boolean edited = !wanted.equals(
                DeclaredVolume.at(draft.desired().previous(), device).size());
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
                && !ReturningDisks.wasDeclared(draft.desired(), drive.slot(), wanted)) {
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
        String storage = destination(draft.desired(), slot).or(drive::storage).orElseThrow();
        draft.add(Draft.Phase.VOLUMES, new Grow(slot, storage, wanted, pending), path);
        if (pending) {
            // Without a size, Proxmox measures the volume.
            draft.add(
                    Draft.Phase.VOLUMES,
                    Write.of(slot, VmSettings.CATALOG.patch(draft.config(), new Address(slot, "size"), null)));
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
