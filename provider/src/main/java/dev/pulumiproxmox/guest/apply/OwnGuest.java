package dev.pulumiproxmox.guest.apply;

import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.state.GuestState;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.GuestKind;
import java.util.Optional;

/** The guest that a resource's state describes, as opposed to whatever holds its id now. */
public record OwnGuest<G extends LiveGuest<G>>(GuestOperation<G> operation, GuestState<G> state) {
    /** Shown as stopped; empty if it is gone, also if another guest has its id. */
    public Optional<G> find() {
        if (state.isKnownByMarker()) {
            // The run ended while Proxmox was making it. Until that is done it may show no marker, or not show at all.
            operation.reader().awaitOwnCreates();
        }
        return operation
                .reader()
                .find(state.vmId())
                .filter(guest -> state.isMachine(guest, operation.history(guest.id())))
                .map(guest -> operation
                        .reader()
                        .presumingPool(guest, state.memory().config().get(GuestConfig.POOL)));
    }

    /** The guest with its power state. It fails if the guest is gone. */
    public G require() {
        G guest = find().orElse(null);
        if (guest == null) {
            throw new UserError((operation.cluster().isIdFree(operation.context(), state.vmId())
                                    ? "%s no longer exists."
                                    : "%s is not the machine that this resource made: %s, so it is left alone.")
                            .formatted(
                                    operation.kind().capitalTitle(state.vmId()),
                                    operation.kind() == GuestKind.VM
                                            ? "its UUID differs"
                                            : "another guest has taken its id")
                    + " Run `pulumi up --refresh` to create the resource anew.");
        }
        return operation.reader().withPower(guest);
    }
}
