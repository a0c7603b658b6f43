package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.settings.Setting;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.OptionSyntax;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.state.KnownDisk;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives an empty slot the volume that it had before, or says why it gets a new one. */
public final class ReturningDisks {
    private ReturningDisks() {}

    /** The options that attach the slot's earlier volume; empty if the slot needs a new one. */
    static Optional<Map<String, String>> attach(Draft draft, String slot, PropertyPath path) {
        DesiredState desired = draft.desired();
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
        } else if (isFitUnknown(desired, slot, path)) {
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
        noteMove(draft, slot, path, disk);
        Map<String, String> options = new LinkedHashMap<>(Map.of("file", disk.volume()));
        options.putAll(disk.attachment().fixedOptions());
        return Optional.of(options);
    }

    /** The move itself is planned once the disk is attached, which is too late to refuse it. */
    private static void noteMove(Draft draft, String slot, PropertyPath path, KnownDisk disk) {
        String storage = VolumeId.parse(disk.volume()).orElseThrow().storage();
        if (VolumePlanner.destination(draft.desired(), slot)
                .filter(wanted -> !wanted.equals(storage))
                .isPresent()) {
            draft.change(path.child("storage"));
            if (VolumePlanner.isRunningTpm(draft, slot)) {
                VolumePlanner.refuseTpmMove(draft, path.child("storage"));
            }
        }
    }

    private static boolean isFitUnknown(DesiredState desired, String slot, PropertyPath path) {
        return Slots.isOnBus(slot)
                ? Stream.of("size", "fileId").map(path::child).anyMatch(desired.inputs()::isUnknown)
                : desired.inputs().isUnknown(path);
    }

    private static Optional<String> whyAbsent(DesiredState desired, VmConfig config, KnownDisk disk) {
        Stream<String> attached = config.drives().stream()
                .filter(drive -> drive.file().equals(disk.volume()))
                .map(Drive::slot);
        Stream<String> declared = desired.declared().devices().entrySet().stream()
                .filter(device -> disk.volume()
                        .equals(DeclaredVolume.at(desired.inputs(), device.getValue())
                                .volume()))
                .map(Map.Entry::getKey);
        return Stream.concat(attached, declared)
                .findFirst()
                .map(slot -> "is in " + slot + " now")
                .or(() -> disk.lost() ? Optional.of("is gone from the VM") : Optional.empty());
    }

    private static Optional<String> whyUnfit(DesiredState desired, String slot, PropertyPath path, KnownDisk disk) {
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
        VmConfig before = VmConfig.EMPTY.with(slot, OptionSyntax.print(slot, options));
        return desired.declared().values().values().stream()
                .filter(fixed -> fixed.setting().is(Setting.Trait.FIXED))
                .filter(fixed -> fixed.setting().address().key().equals(slot) && !fixed.isMetBy(before))
                .map(fixed ->
                        "it was made with another " + fixed.setting().path().last())
                .findFirst();
    }

    /** Whether the slot had this size in the program when it was last attached. The disk may have been grown by hand. */
    static boolean wasDeclared(DesiredState desired, String slot, DiskSize size) {
        KnownDisk disk = desired.memory().knownDisks().get(slot);
        return disk != null
                && !disk.lost()
                && size.toString().equals(disk.attachment().declaredSize());
    }

    /** Proxmox takes a detached disk out of the boot order, so each that returns is put back behind its predecessor. */
    static List<String> bootOrder(Map<String, KnownDisk> known, Declared declared, VmConfig live) {
        List<String> order = new ArrayList<>(live.bootOrder());
        known.forEach((slot, disk) -> {
            List<String> before = disk.attachment().bootOrder();
            PropertyPath path = declared.devices().get(slot);
            boolean returns = path != null && !PropertyPath.of("cdroms").covers(path) && !live.has(slot);
            if (returns && before.contains(slot) && !order.contains(slot)) {
                int predecessor = before.subList(0, before.indexOf(slot)).stream()
                        .mapToInt(order::indexOf)
                        .max()
                        .orElse(-1);
                order.add(predecessor + 1, slot);
            }
        });
        return order;
    }

    /** For a run whose preview did not read the VM, and so could not tell of a volume that has gone since the last run. */
    public static void refuseUnpreviewedLoss(DesiredState desired, LiveVm vm) {
        Problems problems = new Problems();
        VmConfig last = new VmConfig(desired.memory().config());
        desired.declared().devices().forEach((slot, path) -> {
            KnownDisk disk = desired.memory().knownDisks().get(slot);
            boolean missing = DevicePlanner.holds(last, slot, path) && !DevicePlanner.holds(vm.config(), slot, path);
            if (disk != null
                    && missing
                    && !desired.isFrozen(path)
                    && !desired.inputs().has(path.child("volume"))) {
                whyAbsent(desired, vm.config(), disk)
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
