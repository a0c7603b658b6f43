package dev.pulumiproxmox.container.step;

import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.guest.step.GuestStep;

/** One thing to ask of Proxmox for a container. It reaches the cluster only through the {@link ContainerApi} that it is given. */
public interface ContainerStep extends GuestStep {
    /** Returns the container with whatever a new read would not tell, and with no digest if it was written to. */
    LiveContainer run(LiveContainer container, ContainerApi api);

    void needs(ContainerNeeds out);

    /** Most steps change what the later ones start from. */
    @Override
    default boolean needsReplan() {
        return true;
    }
}
