package dev.pulumiproxmox.vm.preflight;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.guest.args.CloneFrom;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.StorageTraits;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.step.Move;
import java.util.function.Predicate;

/** The clones that Proxmox refuses to make of a source. */
public record CloneLimits(Preflight preflight, CloneFrom cloneFrom) {
    private static final PropertyPath FULL = PropertyPath.of("cloneFrom", "full");

    public void check(LiveVm source) {
        if (preflight.memory().willChangeVm(source.id())) {
            return;
        }
        if (!cloneFrom.isFull() && source.config().isTemplate()) {
            checkLinked("template " + source.id(), source.node(), source.config(), VolumeId::isBaseImage);
        } else if (source.config().has("tpmstate0") && !source.config().isTemplate() && isRunning(source)) {
            preflight
                    .problems()
                    .error(
                            PropertyPath.of("cloneFrom"),
                            "VM " + source.id() + " runs, and Proxmox cannot copy the state of its TPM meanwhile",
                            "Stop it first, or clone a template");
        }
    }

    /** For a source that this preview will create. */
    public void checkPlanned(PlannedVm source) {
        DesiredState desired = source.desired();
        String name = desired.identity().name();
        if (cloneFrom.isFull() || desired.inputs().isUnknown(PropertyPath.of("template"))) {
            return;
        }
        if (Boolean.TRUE.equals(desired.args().template())) {
            checkLinked(
                    "template " + name,
                    source.node(),
                    source.plan()
                            .result()
                            .only(slot ->
                                    // A disk that is yet to move is planned on the storage that it leaves.
                                    source.steps(Move.class)
                                            .noneMatch(move -> move.slot().equals(slot))),
                    volume -> true);
        } else {
            preflight
                    .problems()
                    .error(
                            FULL,
                            name + " will be no template, and only a template has linked clones",
                            "Remove full: false");
        }
    }

    /** A linked clone gets a copy of a TPM's state and of a cloud-init drive. Any other disk must be a base image. */
    private void checkLinked(String template, String node, VmConfig config, Predicate<VolumeId> isBase) {
        for (Drive drive : config.drives()) {
            VolumeId volume = drive.volume().orElse(null);
            Listed.Storage storage = volume == null
                    ? null
                    : preflight
                            .cluster()
                            .storages(node)
                            .get(preflight.context())
                            .get(volume.storage());
            if (volume == null
                    || storage == null
                    || drive.isCdrom()
                    || drive.slot().equals("tpmstate0")) {
                continue;
            }
            StorageTraits traits = StorageTraits.of(storage.type());
            if (!traits.hasLinkedClones()) {
                preflight
                        .problems()
                        .error(
                                FULL,
                                "%s of %s is on %s (%s), which has no linked clones"
                                        .formatted(drive.slot(), template, storage.name(), storage.type()),
                                "Remove full: false, or put the template on a storage that has them");
            } else if (traits.isKnown() && !isBase.test(volume)) {
                preflight
                        .problems()
                        .error(
                                FULL,
                                "%s of %s is %s, which was never made a base image"
                                        .formatted(drive.slot(), template, volume),
                                "Remove full: false, or build the template anew");
            }
        }
    }

    private boolean isRunning(LiveVm source) {
        Listed.NodeVm listed = preflight
                .cluster()
                .vmsOn(source.node())
                .fresh(preflight.context())
                .get(source.id());
        return listed != null && listed.status().equals("running");
    }
}
