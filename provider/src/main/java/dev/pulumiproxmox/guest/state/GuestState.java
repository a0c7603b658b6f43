package dev.pulumiproxmox.guest.state;

import dev.pulumiproxmox.guest.config.LiveGuest;

/** The outputs of any guest, as far as they tell which guest it is. */
public interface GuestState<G extends LiveGuest<G>> {
    int vmId();

    String node();

    GuestMemory memory();

    /** The guest as it was when this state was written. */
    G recall();

    /** Whether the guest's configuration proves that it is this one. */
    boolean isMachine(G guest);

    /** As {@link #isMachine}, for a kind of guest whose proof an administrator's edits can remove. */
    default boolean isMachine(G guest, GuestHistory history) {
        return isMachine(guest);
    }

    /** Whether a create failed before it could read the guest, which Proxmox may still be making. */
    boolean isKnownByMarker();

    /** The name by which another entry of state would refer to this same guest. */
    String objectName();
}
