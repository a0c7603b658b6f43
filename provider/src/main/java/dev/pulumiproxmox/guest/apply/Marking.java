package dev.pulumiproxmox.guest.apply;

import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.guest.state.GuestState;

/** What becomes of a guest's {@link Marker} in a create or an update. */
public enum Marking {
    /** State needs none, so one that has stayed goes. */
    CLEAR,
    /** State cannot know the guest yet, so its marker stays until the engine has saved this call's result. */
    KEEP,
    /** State does not know of a secret that is about to be written, so the guest gets a marker for as long. */
    ADD;

    public static Marking ofUpdate(GuestState<?> state, LiveGuest<?> guest, boolean writesNewSecret) {
        if (state.isKnownByMarker()) {
            return KEEP;
        } else if (writesNewSecret) {
            return ADD;
        }
        return guest.config().hasMarker(Marker::showsSecret) ? KEEP : CLEAR;
    }
}
