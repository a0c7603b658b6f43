package dev.pulumiproxmox.guest.apply;

import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.guest.args.GuestArgs;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.state.GuestState;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Retry;
import java.util.Collections;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Destroys a guest if it is still ours, and the program keeps it under no other resource. */
public final class GuestDestroyer<G extends LiveGuest<G>> {
    private static final int ATTEMPTS = 4;

    private final GuestOperation<G> operation;
    private final PowerControl power;
    private final GuestState<G> state;
    private final OwnGuest<G> own;

    public GuestDestroyer(GuestOperation<G> operation, GuestArgs inputs, GuestState<G> state) {
        this.operation = operation;
        this.power = operation.power(inputs);
        this.state = state;
        this.own = new OwnGuest<>(operation, state);
    }

    /**
     * Returns false if the guest stays because the program keeps it.
     *
     * @param onceStopped gets the guest just before it is destroyed
     */
    public boolean destroy(Consumer<G> onceStopped) {
        Set<String> keepers = operation.call().keepersOf(state.objectName());
        if (!keepers.isEmpty()) {
            spare(keepers);
            return false;
        }
        Retry retry = Retry.upTo(ATTEMPTS, Backoff.linear(100), operation.context());
        while (true) {
            G guest = own.find().orElse(null);
            if (guest == null) {
                break;
            }
            try {
                G free = guest.isHibernated() ? guest : operation.reader().unlocked(guest);
                // The list may be stale, but a stopped guest takes a shutdown, and a running one refuses the destroy.
                destroy(
                        retry.attempt() == 1
                                ? operation.reader().withListedPower(free)
                                : operation.reader().withPower(free),
                        onceStopped);
                break;
            } catch (UserError refusal) {
                // The lock that we waited for may have been that of an earlier run's destroy.
                if (own.find().isPresent()) throw refusal;
                break;
            } catch (PveException failure) {
                if (retry.isLast() || !isWorthRereading(failure, retry.attempt())) throw failure;
                retry.pause("Proxmox to destroy " + guest.title());
                operation.awaitTasks(guest);
            }
        }
        return true;
    }

    private void spare(Set<String> keepers) {
        Call call = operation.call();
        if (keepers.contains(call.urn())) {
            // The engine deletes only after it has saved the successor.
            own.find().ifPresent(guest -> MarkedGuests.clear(operation, guest));
            call.warn(
                    "%s still had the marker of its create, so the replacement resumed it and nothing was rebuilt. To rebuild it, replace it again."
                            .formatted(operation.kind().capitalTitle(state.vmId())));
        } else {
            call.warn("%s stays, since the program holds it as %s too."
                    .formatted(operation.kind().capitalTitle(state.vmId()), Collections.min(keepers)));
        }
    }

    /** To a token whose rights come from a pool, a guest that has just been destroyed is forbidden. */
    private static boolean isWorthRereading(PveException failure, int attempt) {
        return failure instanceof PveException.OutcomeUnknown
                || (attempt == 1 && failure instanceof PveException.Refused refused && refused.forbidden())
                || failure.missedVm()
                || Stream.of("is running", "VM is locked", "CT is locked").anyMatch(failure::says);
    }

    private void destroy(G guest, Consumer<G> onceStopped) {
        if (guest.current().isOn("protection")) {
            throw new UserError(
                    PropertyPath.of("protection"),
                    guest.title() + " is protected, so it was left as it is",
                    "To destroy it, first set protection to false and run `pulumi up`");
        }
        Gate.Loss loss = LostVolumes.ofDestroy(operation.gate(), guest);
        operation.gate().requireUnheld(loss);
        var request = new DestroyRequest(operation, guest, operation.memory().isDeclaredVmId(guest.id()));
        try {
            power.stopBeforeDestroy(guest);
        } catch (UserError refusal) {
            if (!operation.reader().power(guest).isInHaError() || !request.mayLeaveHa()) throw refusal;
            request.leaveHa();
            power.stopBeforeDestroy(guest);
        }
        onceStopped.accept(guest);
        request.send(loss);
    }
}
