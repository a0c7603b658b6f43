package dev.pulumiproxmox.container.step;

import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.guest.step.GuestPower;
import dev.pulumiproxmox.guest.step.GuestRequests;

/** All that a step can do to the cluster. */
public interface ContainerApi {
    GuestRequests<LiveContainer> requests();

    GuestPower power();

    /** The container once the tasks that are running on it have ended. */
    LiveContainer afterTasks(LiveContainer container);

    /** Called before a stop that a start must follow, also in the next run if this one is killed. */
    void noteRestart();
}
