package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.guest.args.CloneFrom;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.args.Disk;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** {@code cloneFrom} and each disk's {@code fileId}: they are used only when the VM or disk is created, and Proxmox does not store them. */
public final class Sources {
    private static final PropertyPath CLONE_FROM = PropertyPath.of("cloneFrom");

    private Sources() {}

    static Map<String, String> atCreate(VmArgs args, VmConfig baseline) {
        Map<String, String> sources = new TreeMap<>(Map.of(CLONE_FROM.toString(), ""));
        baseline.keys().stream()
                .filter(Slots::isOnBus)
                .forEach(slot -> sources.put(fileIdOf(slot).toString(), ""));
        declared(args).forEach((path, text) -> sources.put(path.toString(), text));
        return sources;
    }

    /** What to remember after a run that began with the VM as {@code before}. */
    public static Map<String, String> after(DesiredState desired, VmConfig before) {
        Map<String, String> sources = new TreeMap<>(desired.memory().sources());
        declared(desired.previous().value()).forEach((path, text) -> sources.putIfAbsent(path.toString(), text));
        Objects.requireNonNullElse(desired.args().disks(), Map.<String, Disk>of())
                .forEach((slot, disk) -> {
                    if (!before.holdsDevice(slot, fileIdOf(slot))) {
                        sources.put(fileIdOf(slot).toString(), Objects.requireNonNullElse(disk.fileId(), ""));
                    }
                });
        return sources;
    }

    /** Whether an unknown at this path is a source that an imported VM never had, and so cannot be a change. */
    public static boolean isNewToImport(DesiredState desired, PropertyPath unknown) {
        PropertyPath source = CLONE_FROM.covers(unknown) ? CLONE_FROM : unknown;
        boolean isSource = source.equals(CLONE_FROM) || fileIdOf("*").covers(source);
        return isSource
                && !desired.previous().has(source)
                && !desired.memory().sources().containsKey(source.toString());
    }

    static void plan(Draft draft) {
        DesiredState desired = draft.desired();
        if (desired.stage() == Stage.NOT_CREATED) {
            refuseImagesOverClonedDisks(draft);
            return;
        }
        Map<PropertyPath, String> last = declared(desired.previous().value());
        declared(desired.args()).forEach((path, text) -> {
            boolean newDisk = !path.equals(CLONE_FROM)
                    && !draft.live().config().holdsDevice(path.steps().get(1), path);
            if (newDisk || desired.inputs().isUnknown(path) || desired.isFrozen(path)) {
                return;
            }
            String initial = desired.memory().sources().get(path.toString());
            String before = last.getOrDefault(path, initial);
            boolean edited = before != null && !before.equals(text);
            if (edited) {
                desired.previous().differences(desired.inputs(), path).forEach(draft::change);
            }
            // Clones of a stale template would be stale too, so that warning repeats.
            boolean stale = initial == null ? edited : !initial.equals(text);
            if (stale && (edited || draft.live().config().isTemplate())) {
                draft.warn(
                        path,
                        "it is used only when the VM is created, so VM "
                                + draft.live().id() + " keeps the disks that it has",
                        "To rebuild it, and lose those disks, list " + path
                                + " in the replaceOnChanges option or run `pulumi up --replace '"
                                + desired.identity().urn() + "'`");
            }
        });
    }

    private static void refuseImagesOverClonedDisks(Draft draft) {
        draft.desired().declared().devices().forEach((slot, path) -> {
            if (draft.live().config().holdsDevice(slot, path)
                    && !draft.vacated().contains(slot)
                    && draft.desired().inputs().has(fileIdOf(slot))) {
                draft.refuse(
                        fileIdOf(slot),
                        "the clone gets its " + slot + " from its source",
                        "Remove fileId, or put the image in another slot");
            }
        });
    }

    private static Map<PropertyPath, String> declared(VmArgs args) {
        Map<PropertyPath, String> sources = new TreeMap<>();
        CloneFrom clone = args.cloneFrom();
        if (clone != null) {
            sources.put(CLONE_FROM, clone.describe());
        }
        Objects.requireNonNullElse(args.disks(), Map.<String, Disk>of()).forEach((slot, disk) -> {
            if (disk.fileId() != null) {
                sources.put(fileIdOf(slot), disk.fileId());
            }
        });
        return sources;
    }

    private static PropertyPath fileIdOf(String slot) {
        return PropertyPath.of("disks", slot, "fileId");
    }
}
