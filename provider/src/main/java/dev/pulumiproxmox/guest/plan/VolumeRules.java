package dev.pulumiproxmox.guest.plan;

import dev.pulumiproxmox.guest.config.GuestDrive;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.settings.Address;
import java.util.List;
import java.util.stream.Stream;

/** Decides where each declared drive's volume is and how large, and refuses whatever would lose data. */
public abstract class VolumeRules {
    private final GuestDraft<?> draft;

    protected VolumeRules(GuestDraft<?> draft) {
        this.draft = draft;
    }

    /** Plans that one of the guest's own volumes moves to another storage. */
    protected abstract void move(String slot, String storage, PropertyPath why);

    /** Plans that one of the guest's own volumes grows, on the storage where it will be by then. */
    protected abstract void grow(String slot, String storage, DiskSize size, PropertyPath why);

    public final void plan() {
        for (GuestDrive drive : draft.config().drives()) {
            PropertyPath path = draft.desired().declared().devices().get(drive.slot());
            if (drive.isCdrom()
                    || drive.isAllocation()
                    || draft.vacated().contains(drive.slot())
                    || !draft.live().config().has(drive.slot())) {
                continue;
            }
            if (path == null) {
                planMove(drive, PropertyPath.of("cloneFrom", "storage"));
            } else if (draft.config().holdsDevice(drive.slot(), path)) {
                planExisting(drive, path);
            }
        }
    }

    private void planExisting(GuestDrive drive, PropertyPath path) {
        DesiredGuest desired = draft.desired();
        DeclaredVolume declaredVolume = DeclaredVolume.at(desired.inputs(), path);
        boolean contested = isContested(drive, path);
        // A volume that the program itself attached gets the more exact refusals below, where one applies.
        if (contested && !desired.previous().has(path.child("volume"))) {
            refuseContested(drive, path);
            return;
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
                    draft.config()
                            .catalog()
                            .patch(draft.config(), new Address(drive.slot(), "file"), declaredVolume.volume()),
                    List.of(path.child("volume")));
        }
        planMove(drive, path.child("storage"));
        if (declaredVolume.size() != null && !desired.isFrozen(path.child("size"))) {
            planSize(drive, path, declaredVolume.size());
        }
        if (contested && draft.problems().errors().stream().noneMatch(error -> path.covers(error.path()))) {
            refuseContested(drive, path);
        }
    }

    /** Whether the program asks for a disk in a slot where someone else, such as a CSI driver, has put theirs. */
    private boolean isContested(GuestDrive drive, PropertyPath path) {
        DesiredGuest desired = draft.desired();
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

    private void refuseContested(GuestDrive drive, PropertyPath path) {
        String owner = drive.volume().stream()
                .flatMapToInt(volume -> volume.owner().stream())
                .mapToObj(id -> "belongs to " + (draft.live().kind() == GuestKind.VM ? "VM " : "guest ") + id)
                .findFirst()
                .orElse("does not belong to this " + draft.live().kind().noun());
        draft.refuse(
                path,
                drive.slot() + " holds " + drive.file() + ", which " + owner,
                "Choose a free slot, or first take that disk off with removeDevices. To use it, declare it by volume");
    }

    private void planMove(GuestDrive drive, PropertyPath why) {
        String from = drive.storage().orElse("");
        draft.desired()
                .destination(drive.slot())
                .filter(storage -> !storage.equals(from))
                .ifPresent(storage -> {
                    if (!drive.isOwnedBy(draft.live().id())) {
                        refuseForeign(drive, why, "moved");
                    } else {
                        move(drive.slot(), storage, why);
                    }
                });
    }

    private void planSize(GuestDrive drive, PropertyPath device, DiskSize wanted) {
        PropertyPath path = device.child("size");
        boolean edited = !wanted.equals(
                DeclaredVolume.at(draft.desired().previous(), device).size());
        DiskSize actual = drive.size().orElse(null);
        if (actual == null ? edited : actual.compareTo(wanted) < 0) {
            if (drive.isOwnedBy(draft.live().id())) {
                grow(
                        drive.slot(),
                        draft.desired()
                                .destination(drive.slot())
                                .or(drive::storage)
                                .orElseThrow(),
                        wanted,
                        path);
            } else {
                refuseForeign(drive, path, "grown");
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

    private void refuseForeign(GuestDrive drive, PropertyPath path, String done) {
        draft.refuse(
                path,
                drive.file() + " does not belong to this " + draft.live().kind().noun() + ", so it is never " + done,
                "Declare it by volume, and change it where it is owned");
    }
}
