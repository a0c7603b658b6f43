package dev.pulumiproxmox.vm.preflight;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Holders;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.StorageTraits;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.step.Convert;
import dev.pulumiproxmox.vm.step.Migrate;
import dev.pulumiproxmox.vm.step.Move;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a VM's snapshots keep Proxmox from doing: moving a disk, migrating, and making a template. */
record SnapshotLimits(Preflight preflight, PlannedVm planned) {
    private static final PropertyPath NODE = PropertyPath.of("node");

    void check() {
        Plan plan = planned.plan();
        Stage stage = planned.desired().stage();
        // A clone takes no snapshots along, and is planned under its source's id.
        // An unfinished VM may have got one since.
        if (stage == Stage.NOT_CREATED
                || (stage.isCreate() && !planned.vm().config().has("parent"))
                || !(plan.has(Migrate.class) || plan.has(Move.class) || plan.has(Convert.class))) {
            return;
        }
        List<Holders.Hold> holds = preflight
                .cluster()
                .holders()
                .inSnapshots(preflight.context(), planned.vm().id());
        if (plan.has(Convert.class)
                && (!holds.isEmpty() || planned.vm().config().has("parent"))) {
            preflight
                    .problems()
                    .error(
                            PropertyPath.of("template"),
                            "VM " + planned.vm().id() + " has snapshots, and Proxmox makes no template of such a VM",
                            "Delete them first");
        }
        for (Holders.Hold hold : holds) {
            planned.steps(Move.class)
                    .filter(move ->
                            planned.vm().config().get(move.slot(), "file", "").equals(hold.volume()))
                    .forEach(move -> refuse(
                            planned.pathOf(move.slot(), "storage"),
                            hold,
                            "and Proxmox cannot move a snapshot to another storage",
                            ""));
            planned.steps(Migrate.class).forEach(migrate -> VolumeId.parse(hold.volume())
                    .ifPresent(volume -> checkMigration(migrate, hold, volume)));
        }
    }

    private void checkMigration(Migrate migrate, Holders.Hold hold, VolumeId volume) {
        Listed.Storage source = storage(planned.vm().node(), volume.storage());
        if (source == null) {
            return;
        }
        String targetName = migrate.storages().getOrDefault(source.name(), source.name());
        Listed.Storage target = storage(migrate.target(), targetName);
        if (target == null) {
            if (preflight.permissions().maySeeStorage(targetName)) {
                refuse(NODE, hold, "and node " + migrate.target() + " has no storage " + targetName, "");
            }
        } else if (!source.shared() && volume.content().equals("iso")) {
            refuse(NODE, hold, "and Proxmox migrates no VM whose snapshot has an ISO on a local storage", "");
        } else if (!source.shared() && !volume.isCloudInitDrive() && !hold.key().equals("vmstate")) {
            checkLocalDisk(hold, volume, StorageTraits.of(source.type()), StorageTraits.of(target.type()));
        }
    }

    private void checkLocalDisk(Holders.Hold hold, VolumeId volume, StorageTraits source, StorageTraits target) {
        if (!source.migratesSnapshots(volume.format()) || !source.streamsTo(target, volume.format(), true)) {
            refuse(NODE, hold, "and Proxmox cannot copy a snapshot from " + source.type() + " to " + target.type(), "");
        } else if (planned.migratesLive() && !(source.type().equals("zfspool") && isReplicated())) {
            refuse(
                    NODE,
                    hold,
                    "and Proxmox copies a local snapshot only while the VM is stopped",
                    ", or set started to false for this run");
        }
    }

    /** A replication job keeps the snapshots on the target already. */
    private boolean isReplicated() {
        return preflight
                .cluster()
                .shared(ApiRequest.get("list the replication jobs", ApiPath.of("cluster", "replication")), json -> json)
                .get(preflight.context())
                .valueStream()
                .anyMatch(job -> job.path("guest").asInt() == planned.vm().id()
                        && job.path("target").asText().equals(planned.node()));
    }

    private void refuse(PropertyPath path, Holders.Hold hold, String consequence, String otherFix) {
        preflight
                .problems()
                .error(
                        path,
                        "snapshot \"%s\" of VM %d holds %s, %s"
                                .formatted(hold.snapshot(), planned.vm().id(), hold.volume(), consequence),
                        "Delete the snapshot first" + otherFix);
    }

    private Listed.@Nullable Storage storage(String node, String name) {
        return preflight.cluster().storages(node).get(preflight.context()).get(name);
    }
}
