package dev.pulumiproxmox.guest.plan;

import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.config.GuestDrive;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.state.KnownDisk;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.settings.Setting;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives an empty slot the volume that it had before, or says why it gets a new one. */
public final class ReturningDisks {
    private ReturningDisks() {}

    /** The options that attach the slot's earlier volume; empty if the slot needs a new one. */
    public static Optional<Map<String, String>> attach(GuestDraft<?> draft, String slot, PropertyPath path) {
        DesiredGuest desired = draft.desired();
        KnownDisk disk = desired.memory().knownDisks().get(slot);
        if (disk == null || desired.inputs().has(path.child("volume"))) {
            return Optional.empty();
        }
        String newDisk = desired.inputs().has(path.child("fileId")) ? "a new disk from its image" : "a new, blank disk";
        Optional<String> obstacle = whyAbsent(draft.desired(), draft.config(), disk)
                .or(() -> whyUnfit(desired, slot, path, disk).map(reason -> "stays unused, since " + reason));
        if (obstacle.isPresent()) {
            draft.warn(
                    path, "%s gets %s: its volume %s %s".formatted(slot, newDisk, disk.volume(), obstacle.get()), "");
            return Optional.empty();
        } else if (isFitUnknown(desired, path)) {
            draft.warn(
                    path,
                    "%s gets its volume %s again if that fits the values that are not known yet, and otherwise %s"
                            .formatted(slot, disk.volume(), newDisk),
                    "");
            return Optional.empty();
        }
        draft.warn(
                path,
                disk.volume() + " is attached to " + slot + " again, with its data",
                "For a new disk instead, first delete that unused disk in Proxmox");
        // The move itself is planned once the disk is attached.
        if (moves(desired, slot, disk.volume())) draft.change(path.child("storage"));
        Map<String, String> options = new LinkedHashMap<>(Map.of("file", disk.volume()));
        options.putAll(disk.attachment().fixedOptions());
        return Optional.of(options);
    }

    /** Whether the program wants the slot on another storage than that of the volume. */
    public static boolean moves(DesiredGuest desired, String slot, String volume) {
        String storage = VolumeId.parse(volume).orElseThrow().storage();
        return desired.destination(slot)
                .filter(wanted -> !wanted.equals(storage))
                .isPresent();
    }

    private static boolean isFitUnknown(DesiredGuest desired, PropertyPath path) {
        // A single device, such as a TPM, may have options that were fixed when its volume was made.
        return path.steps().size() > 1
                ? Stream.of("size", "fileId").map(path::child).anyMatch(desired.inputs()::isUnknown)
                : desired.inputs().isUnknown(path);
    }

    private static Optional<String> whyAbsent(DesiredGuest desired, GuestConfig<?, ?> config, KnownDisk disk) {
        Stream<String> attached = config.drives().stream()
                .filter(drive -> drive.file().equals(disk.volume()))
                .map(GuestDrive::slot);
        Stream<String> declared = desired.declared().devices().entrySet().stream()
                .filter(device -> disk.volume()
                        .equals(DeclaredVolume.at(desired.inputs(), device.getValue())
                                .volume()))
                .map(Map.Entry::getKey);
        return Stream.concat(attached, declared)
                .findFirst()
                .map(slot -> "is in " + slot + " now")
                .or(() -> disk.lost()
                        ? Optional.of("is gone from the " + config.kind().noun())
                        : Optional.empty());
    }

    private static Optional<String> whyUnfit(DesiredGuest desired, String slot, PropertyPath path, KnownDisk disk) {
        KnownDisk.Attachment was = disk.attachment();
        DeclaredVolume declaredVolume = DeclaredVolume.at(desired.inputs(), path);
        DiskSize actual =
                Optional.ofNullable(was.size()).flatMap(DiskSize::parseProxmox).orElse(null);
        if (declaredVolume.size() != null
                && actual != null
                && declaredVolume.size().isShrinkFrom(actual)
                && !wasDeclared(desired, slot, declaredVolume.size())) {
            return Optional.of("its " + actual + " cannot shrink to " + declaredVolume.size());
        } else if (declaredVolume.fileId() != null && !declaredVolume.fileId().equals(was.declaredFileId())) {
            return Optional.of("fileId has changed");
        }
        Map<String, String> options = new LinkedHashMap<>(was.fixedOptions());
        options.put("file", disk.volume());
        GuestConfig<?, ?> before =
                desired.baseline().withValues(Map.of(slot, desired.baseline().print(slot, options)));
        return desired.declared().values().values().stream()
                .filter(fixed -> fixed.setting().is(Setting.Trait.FIXED))
                .filter(fixed -> fixed.setting().address().key().equals(slot) && !fixed.isMetBy(before))
                .map(fixed ->
                        "it was made with another " + fixed.setting().path().last())
                .findFirst();
    }

    /** Whether the slot had this size in the program when it was last attached. The disk may have been grown by hand. */
    static boolean wasDeclared(DesiredGuest desired, String slot, DiskSize size) {
        KnownDisk disk = desired.memory().knownDisks().get(slot);
        return disk != null
                && !disk.lost()
                && size.toString().equals(disk.attachment().declaredSize());
    }

    /** For a run whose preview did not read the guest, and so could not tell of a volume that has gone since the last run. */
    public static void refuseUnpreviewedLoss(DesiredGuest desired, LiveGuest<?> guest) {
        Problems problems = new Problems();
        GuestConfig<?, ?> last = guest.config().withValues(desired.memory().config());
        desired.declared().devices().forEach((slot, path) -> {
            KnownDisk disk = desired.memory().knownDisks().get(slot);
            boolean missing = last.holdsDevice(slot, path) && !guest.config().holdsDevice(slot, path);
            if (disk != null
                    && missing
                    && !desired.isFrozen(path)
                    && !desired.inputs().has(path.child("volume"))) {
                whyAbsent(desired, guest.config(), disk)
                        .or(() -> whyUnfit(desired, slot, path, disk).map(reason -> "no longer fits, since " + reason))
                        .ifPresent(cause -> problems.error(
                                path,
                                "%s would get a new, blank disk, which the preview did not show: its volume %s %s"
                                        .formatted(slot, disk.volume(), cause),
                                "Run `pulumi up --refresh`"));
            }
        });
        problems.throwIfErrors();
    }
}
