package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.guest.plan.StorageMapping;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.step.Eject;
import dev.pulumiproxmox.vm.step.Migrate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Plans the move to another node, and clears away or refuses what would block it. */
final class MigrationPlanner {
    private static final PropertyPath NODE = PropertyPath.of("node");

    private MigrationPlanner() {}

    static void plan(Draft draft) {
        if (!draft.migrates()) {
            return;
        }
        Map<String, String> storages = new TreeMap<>();
        VmConfig config = draft.live().config();
        for (Drive drive : config.attachedAndUnusedDrives()) {
            Listed.Storage source = drive.storage()
                    .flatMap(name -> draft.facts().storage(draft.live().node(), name))
                    .orElse(null);
            boolean leaves = draft.vacated().contains(drive.slot());
            boolean isoLingers = !drive.travels() && draft.lingers(drive.slot());
            if (source == null || (leaves && !isoLingers && (drive.isCdrom() || drive.isSeedDisk()))) {
                continue;
            }
            boolean onTarget =
                    draft.facts().storage(draft.node(), source.name()).isPresent();
            if (source.shared() && onTarget) {
                continue;
            }
            if (!drive.travels()) {
                planIso(draft, drive);
            } else if (!drive.isOwnedBy(draft.live().id())
                    || drive.volume().orElseThrow().isLinkedClone()) {
                draft.refuse(
                        NODE,
                        drive.file() + " in " + drive.slot()
                                + " is a linked clone or another VM's volume, and cannot leave node "
                                + draft.live().node(),
                        "Keep the VM there, or put the disk on shared storage first");
            } else if (!onTarget) {
                StorageMapping.plan(draft, source, storages);
                Optional.ofNullable(storages.get(source.name()))
                        .flatMap(name -> draft.facts().storage(draft.node(), name))
                        .ifPresent(target -> checkCopy(draft, drive, source, target));
            }
        }
        refuseLingeringIsos(draft);
        draft.add(Draft.Phase.MIGRATE, new Migrate(draft.node(), storages), NODE);
    }

    /** The disks that a running VM uses are mirrored. All other volumes are streamed, and never converted. */
    private static void checkCopy(Draft draft, Drive drive, Listed.Storage source, Listed.Storage target) {
        String route = "from %s (%s) on node %s to %s (%s) on node %s"
                .formatted(source.name(), source.type(), source.node(), target.name(), target.type(), target.node());
        boolean mirrored = draft.isHot() && drive.isMirrored();
        if (mirrored && !drive.fitsMirror(source, target)) {
            draft.refuse(
                    NODE,
                    "Proxmox cannot copy %s of a running VM %s, which would round its size up"
                            .formatted(drive.slot(), route),
                    "Grow the disk to a multiple of %s first, or put it on a shared storage first"
                            .formatted(new DiskSize(target.traits().unitBytes())));
        } else if (!mirrored && !source.traits().streamsTo(target.traits(), drive.format(), false)) {
            draft.refuse(
                    NODE,
                    "Proxmox cannot copy %s%s %s"
                            .formatted(drive.slot(), draft.isHot() ? "" : " of a stopped VM", route),
                    Slots.isUnused(drive.slot())
                            ? "Delete that unused disk, or move it to a shared storage first"
                            : "Put the disk on a shared storage first, or choose a storage of the same type");
        }
    }

    /** A drive that was removed from a running VM blocks a live migration with its ISO as it did before. */
    private static void refuseLingeringIsos(Draft draft) {
        LiveVm live = draft.live();
        for (Drive drive : draft.isHot() ? live.current().drives() : List.<Drive>of()) {
            boolean local = drive.storage()
                    .flatMap(name -> draft.facts().storage(live.node(), name))
                    .filter(storage -> !storage.shared())
                    .isPresent();
            if (local
                    && !drive.travels()
                    && live.config().drive(drive.slot()).filter(Drive::isCdrom).isEmpty()) {
                draft.refuse(
                        NODE,
                        drive.slot() + " holds the local " + drive.file()
                                + " until the next start, which blocks a live migration",
                        "Reboot the VM first");
            }
        }
    }

    /** Proxmox refuses a local ISO even if the target has the same file. One of ours is put back on arrival. */
    private static void planIso(Draft draft, Drive drive) {
        Address medium = new Address(drive.slot(), "file");
        Declared.DeclaredValue wanted = draft.desired().declared().values().get(medium);
        if (draft.reasons().containsKey(drive.slot())
                || (wanted != null && !draft.desired().isFrozen(wanted.setting().path()))) {
            draft.add(Draft.Phase.EJECT, new Eject(drive.slot()));
        } else {
            draft.refuse(
                    NODE,
                    drive.slot() + " holds " + drive.file() + ", which node " + draft.node() + " cannot reach from "
                            + draft.live().node(),
                    "Declare it under cdroms, or list " + drive.slot() + " in removeDevices");
        }
    }
}
