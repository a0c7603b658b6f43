package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.guest.plan.DeclaredVolume;
import dev.pulumiproxmox.guest.plan.DefaultStorage;
import dev.pulumiproxmox.guest.plan.StorageFacts;
import dev.pulumiproxmox.guest.plan.VolumeRules;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmSettings;
import dev.pulumiproxmox.vm.step.Grow;
import dev.pulumiproxmox.vm.step.Move;
import dev.pulumiproxmox.vm.step.Write;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** Asks for, moves and grows the volumes of a VM. */
final class VolumePlanner extends VolumeRules {
    private final Draft draft;

    VolumePlanner(Draft draft) {
        super(draft);
        this.draft = draft;
    }

    @Override
    protected void move(String slot, String storage, PropertyPath why) {
        if (isRunningTpm(draft, slot)) {
            refuseTpmMove(draft, why);
        } else if (isPending(draft, slot)) {
            // The pending text would go on naming the volume that the move deletes.
            draft.defer(why);
        } else {
            PropertyPath device = draft.desired().declared().devices().get(slot);
            String format = device == null
                    ? null
                    : DeclaredVolume.at(draft.desired().inputs(), device).format();
            draft.add(Draft.Phase.MOVE, new Move(slot, storage, format, why), why);
        }
    }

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
                ? Objects.requireNonNullElse(declaredVolume.storage(), StorageFacts.UNKNOWN_STORAGE)
                : DefaultStorage.choose(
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

    static boolean isRunningTpm(Draft draft, String slot) {
        return slot.equals("tpmstate0") && draft.isHot();
    }

    static void refuseTpmMove(Draft draft, PropertyPath why) {
        draft.refuse(why, "Proxmox cannot move a TPM's state while the VM runs", "Set started to false for this run");
    }

    /** Proxmox grows the volume that the running VM has in the slot, which is not the one that waits to go in. */
    @Override
    protected void grow(String slot, String storage, DiskSize wanted, PropertyPath path) {
        boolean pending = isPending(draft, slot);
        if (pending
                && !draft.live()
                        .current()
                        .get(slot, "file", "")
                        .equals(draft.live().config().get(slot, "file", ""))) {
            draft.defer(path);
            return;
        }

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
}
