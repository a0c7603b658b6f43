package dev.pulumiproxmox.vm.preflight;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.guest.plan.DeclaredVolume;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.StorageTraits;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.step.Grow;
import dev.pulumiproxmox.vm.step.Migrate;
import dev.pulumiproxmox.vm.step.Move;
import java.util.Comparator;
import java.util.Optional;

/** What Proxmox cannot do to the base images of a template. */
record TemplateLimits(Preflight preflight, PlannedVm planned) {
    void check() {
        if (!planned.vm().config().isTemplate()) {
            return;
        }
        planned.steps(Grow.class)
                // A disk that moves becomes a base image as it arrives.
                .filter(grow ->
                        planned.steps(Move.class).anyMatch(move -> move.slot().equals(grow.slot()))
                                || planned.vm()
                                        .config()
                                        .drive(grow.slot())
                                        .flatMap(Drive::volume)
                                        .filter(VolumeId::isBaseImage)
                                        .isPresent())
                .forEach(grow -> checkGrowth(grow.slot(), grow.storage()));
        planned.plan().result().drives().stream()
                .filter(this::outgrowsItsImage)
                .forEach(drive -> checkGrowth(drive.slot(), drive.storage().orElseThrow()));
        if (planned.plan().has(Migrate.class)) {
            planned.vm().config().drives().forEach(drive -> drive.volume()
                    .filter(VolumeId::isBaseImage)
                    .ifPresent(this::checkMigration));
        }
    }

    private void checkGrowth(String slot, String storage) {
        storage(planned.node(), storage)
                .map(found -> StorageTraits.of(found.type()))
                .filter(traits -> traits.hasLinkedClones() && !traits.growsBaseImages())
                .ifPresent(traits -> preflight
                        .problems()
                        .error(
                                planned.pathOf(slot, "size"),
                                "a template's disk is read-only on " + storage + " (" + traits.type() + "), so " + slot
                                        + " cannot grow",
                                "Set the size on the clones, or list disks." + slot
                                        + ".size in the replaceOnChanges option to build the template anew"));
    }

    /** A disk that is imported into a template is a base image before it could be given its size. */
    private boolean outgrowsItsImage(Drive drive) {
        DiskSize wanted = DeclaredVolume.at(planned.desired().inputs(), PropertyPath.of("disks", drive.slot()))
                .size();
        VolumeId image =
                VolumeId.parse(drive.options().getOrDefault("import-from", "")).orElse(null);
        try {
            return wanted != null
                    && image != null
                    && preflight
                                    .cluster()
                                    .files()
                                    .virtualSize(
                                            preflight.context(), planned.vm().node(), image)
                                    .compareTo(wanted)
                            < 0;
        } catch (PveException.Refused notThere) {
            // The image may be yet to come in this run, and then the update asks again before its first step.
            return false;
        }
    }

    private void checkMigration(VolumeId base) {
        String node = planned.vm().node();
        if (storage(node, base.storage()).filter(storage -> !storage.shared()).isPresent()) {
            preflight.cluster().files().listAround(node, base).fresh(preflight.context()).keySet().stream()
                    .filter(volume -> volume.name().startsWith(base.name() + "/"))
                    .min(Comparator.comparing(VolumeId::name))
                    .ifPresent(
                            clone -> preflight
                                    .problems()
                                    .error(
                                            PropertyPath.of("node"),
                                            "the linked clone " + clone + " needs the template's disk on node " + node,
                                            "Keep the template there, or first move the disks of its linked clones to another storage"));
        }
    }

    private Optional<Listed.Storage> storage(String node, String name) {
        return Optional.ofNullable(
                preflight.cluster().storages(node).get(preflight.context()).get(name));
    }
}
