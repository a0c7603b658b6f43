package dev.pulumiproxmox.container.plan;

import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.step.MigrateContainer;
import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.config.GuestDrive;
import dev.pulumiproxmox.guest.plan.StorageMapping;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.settings.Spellings;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Plans the move to another node, and refuses what would block it. */
final class ContainerMigration {
    private static final PropertyPath NODE = PropertyPath.of("node");

    private ContainerMigration() {}

    static void plan(ContainerDraft draft) {
        if (!draft.migrates()) return;
        LiveContainer live = draft.live();
        Map<String, String> storages = new TreeMap<>();
        for (GuestDrive drive :
                live.allDrives().filter(drive -> !drive.isAllocation()).toList()) {
            // What leaves is taken off before the migration, and only the container's own volumes stay on as unused
            // ones.
            boolean leaves = !drive.isOwnedBy(live.id())
                    && (GuestConfig.isUnused(drive.slot())
                            ? draft.desired().memory().hasBorrowed(drive.file())
                            : !draft.config().has(drive.slot()));
            if (leaves) continue;
            if (drive.volume().isPresent()) {
                planVolume(draft, drive, drive.volume().orElseThrow(), storages);
            } else if (!Spellings.isTrue(drive.options().get("shared"))) {
                draft.refuse(
                        NODE,
                        drive.slot() + " mounts " + drive.file() + " of node " + live.node()
                                + ", which blocks a migration",
                        "Take it off for this run. If every node has it, first set its option shared");
            }
        }
        draft.add(ContainerDraft.Phase.MIGRATE, new MigrateContainer(draft.node(), storages), NODE);
        draft.needStop(NODE, "move to node " + draft.node());
    }

    private static void planVolume(
            ContainerDraft draft, GuestDrive drive, VolumeId volume, Map<String, String> storages) {
        LiveContainer live = draft.live();
        Listed.Storage source =
                draft.facts().storage(live.node(), volume.storage()).orElse(null);
        boolean onTarget = draft.facts().storage(draft.node(), volume.storage()).isPresent();
        if (source == null || (source.shared() && onTarget)) return;
        if (!drive.isOwnedBy(live.id()) || volume.isLinkedClone()) {
            draft.refuse(
                    NODE,
                    volume + " in " + drive.slot()
                            + " is a linked clone or another guest's volume, and cannot leave node " + live.node(),
                    "Keep the container there, or put the volume on shared storage first");
        } else if (!onTarget) {
            StorageMapping.plan(draft, source, storages);
            Optional.ofNullable(storages.get(source.name()))
                    .flatMap(name -> draft.facts().storage(draft.node(), name))
                    .filter(target -> !source.traits().streamsTo(target.traits(), drive.format(), false))
                    .ifPresent(target -> draft.refuse(
                            NODE,
                            "Proxmox cannot copy %s from %s (%s) on node %s to %s (%s) on node %s"
                                    .formatted(
                                            drive.slot(),
                                            source.name(),
                                            source.type(),
                                            source.node(),
                                            target.name(),
                                            target.type(),
                                            target.node()),
                            "Put the volume on a shared storage first, or choose a storage of the same type"));
        }
    }
}
