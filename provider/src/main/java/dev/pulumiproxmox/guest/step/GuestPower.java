package dev.pulumiproxmox.guest.step;

import dev.pulumiproxmox.guest.config.LiveGuest;

/** Changes a guest's power state, and returns once that has happened. */
public interface GuestPower {
    /** Unless {@code awaitHa} is set, it does not wait for a request that is only handed to HA. */
    void start(LiveGuest<?> guest, boolean awaitHa);

    void stop(LiveGuest<?> guest);

    void reboot(LiveGuest<?> guest);
}
