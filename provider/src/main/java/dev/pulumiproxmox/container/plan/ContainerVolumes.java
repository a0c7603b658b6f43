package dev.pulumiproxmox.container.plan;

import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.step.GrowVolume;
import dev.pulumiproxmox.container.step.MoveVolume;
import dev.pulumiproxmox.guest.plan.VolumeRules;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.DiskSize;

/** Moves and grows the volumes of a container. */
final class ContainerVolumes extends VolumeRules {
    private final ContainerDraft draft;

    ContainerVolumes(ContainerDraft draft) {
        super(draft);
        this.draft = draft;
    }

    @Override
    protected void move(String slot, String storage, PropertyPath why) {
        draft.add(ContainerDraft.Phase.MOVE, new MoveVolume(slot, storage, why), why);
        draft.needStop(why, "move " + slot + " to another storage");
    }

    /** Proxmox grows the volume that the running container has in the slot, which is not the one that waits to go in. */
    @Override
    protected void grow(String slot, String storage, DiskSize size, PropertyPath why) {
        LiveContainer live = draft.live();
        if (live.running()
                && !live.current().get(slot, "file", "").equals(live.config().get(slot, "file", ""))) {
            draft.defer(why);
        } else {
            draft.add(ContainerDraft.Phase.GROW, new GrowVolume(slot, storage, size), why);
        }
    }
}
