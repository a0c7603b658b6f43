package dev.pulumiproxmox.container.preflight;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.config.MountPoint;
import dev.pulumiproxmox.guest.args.CloneFrom;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.VolumeId;

/** The clones that Proxmox refuses to make of a container. */
public record ContainerCloneLimits(Preflight preflight, CloneFrom cloneFrom) {
    private static final PropertyPath CLONE_FROM = PropertyPath.of("cloneFrom");

    /** For a source that exists. */
    public void check(LiveContainer source) {
        boolean linksToTemplate = !cloneFrom.isFull() && source.config().isTemplate();
        if (linksToTemplate) preflight.memory().willAddDrives(source.id()).forEach(slot -> refuseLate(source, slot));
        if (preflight.memory().willChangeVm(source.id())) return;
        if (linksToTemplate) checkBases(source);
        Listed.NodeVm listed = source.config().isTemplate()
                ? null
                : preflight
                        .cluster()
                        .guestsOn(GuestKind.CONTAINER, source.node())
                        .fresh(preflight.context())
                        .get(source.id());
        check(
                source.title(),
                source.node(),
                source.config(),
                listed != null && listed.status().equals("running"));
    }

    /** Proxmox makes no base image of a mount that is added to a template. */
    private void checkBases(LiveContainer source) {
        source.config().drives().stream()
                .filter(mount -> mount.volume()
                        .filter(volume -> volume.fileName().matches("(vm|subvol)-\\d+-.*"))
                        .isPresent())
                .forEach(mount -> refuseLate(source, mount.slot()));
    }

    private void refuseLate(LiveContainer source, String slot) {
        preflight
                .problems()
                .error(
                        CLONE_FROM.child("full"),
                        slot + " was added to " + source.title()
                                + " after it became a template, and so has no linked clones",
                        "Remove full: false, or build the template anew");
    }

    /** For a source that has, or after this preview will have, this configuration and power state. */
    public void check(String source, String node, ContainerConfig config, boolean running) {
        if (running) {
            preflight
                    .problems()
                    .error(
                            CLONE_FROM,
                            source + " runs, and Proxmox copies only a container that is stopped",
                            "Stop it first, or clone a template");
        }
        for (MountPoint mount : config.drives()) {
            if (VolumeId.isHostPath(mount.file())) {
                preflight
                        .problems()
                        .error(
                                CLONE_FROM,
                                "%s mounts %s of its host as %s, which Proxmox cannot clone"
                                        .formatted(source, mount.file(), mount.slot()),
                                "Take that mount off the source, and declare it on the clone");
            }
            // A container's volume on a directory is a raw file, which cannot have a base.
            mount.storage()
                    .map(name -> preflight
                            .cluster()
                            .storages(node)
                            .get(preflight.context())
                            .get(name))
                    .filter(storage -> !cloneFrom.isFull()
                            && (!storage.traits().hasLinkedClones()
                                    || storage.type().matches("dir|nfs|cifs|glusterfs")))
                    .ifPresent(storage -> preflight
                            .problems()
                            .error(
                                    CLONE_FROM.child("full"),
                                    "%s of %s is on %s (%s), which has no linked clones of containers"
                                            .formatted(mount.slot(), source, storage.name(), storage.type()),
                                    "Remove full: false, or put the template on a storage that has them"));
        }
    }
}
