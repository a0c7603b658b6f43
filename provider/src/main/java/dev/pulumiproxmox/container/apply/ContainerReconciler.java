package dev.pulumiproxmox.container.apply;

import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.output.ContainerForecast;
import dev.pulumiproxmox.container.output.ContainerOutputs;
import dev.pulumiproxmox.container.plan.DesiredContainer;
import dev.pulumiproxmox.container.state.ContainerProof;
import dev.pulumiproxmox.container.state.ContainerState;
import dev.pulumiproxmox.container.state.KnownContainer;
import dev.pulumiproxmox.guest.apply.MarkedGuests;
import dev.pulumiproxmox.guest.apply.Marking;
import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.guest.state.Unfinished;
import dev.pulumiproxmox.protocol.PartialFailure;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.PveException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings an existing container to its desired state, waits for its address, and says what to store, also when that fails. */
public record ContainerReconciler(ContainerOperation operation, Marking marking) {
    /**
     * Returns the outputs, or throws them in a {@link PartialFailure}.
     *
     * @param known the addresses from the last run
     */
    public Props<ContainerState> run(DesiredContainer desired, LiveContainer start, GuestAddresses known) {
        TrackedContainer tracked = new TrackedContainer(operation, desired, start, marking == Marking.ADD);
        ContainerProof proof = desired.memory().proof();
        boolean converged = false;
        try {
            proof = operation.withLatestTasks(proof, start.id());
            tracked.converge();
            converged = true;
            GuestAddresses addresses = addresses(tracked, known);
            return outputs(
                    tracked.desired(),
                    MarkedGuests.release(operation, tracked.container(), marking),
                    proof,
                    null,
                    addresses);
        } catch (RuntimeException failure) {
            // A refused edit must leave state as it is, or the provider would own what the edit only asked for.
            boolean refusedAgain = !converged && desired.memory().unfinished() != null;
            if (!tracked.hasActed() && (desired.stage() == Stage.COMPLETE || refusedAgain)) throw failure;
            LiveContainer container = startAgain(tracked, operation.readAfterFailure(tracked.container()));
            if (converged || !container.config().hasMarker(Marker::showsReboot)) {
                MarkedGuests.releaseAfterFailure(operation, container, marking);
            }
            throw new PartialFailure(
                    Integer.toString(container.id()),
                    outputs(
                            tracked.desired(),
                            container,
                            proof,
                            tracked.desired().unfinished(),
                            known),
                    failure);
        }
    }

    /** The outputs to store for a container that was read last as {@code container}. */
    public static Props<ContainerState> outputs(
            DesiredContainer desired,
            LiveContainer container,
            ContainerProof proof,
            @Nullable Unfinished unfinished,
            GuestAddresses addresses) {
        KnownContainer memory = desired.seeing(container)
                .memory()
                .seeing(container, proof.seeing(container.config(), desired.declared()), unfinished);
        return ContainerOutputs.of(desired.inputs(), container, memory, addresses);
    }

    /** A container that was stopped only for a change must not stay off because that change has failed. */
    private LiveContainer startAgain(TrackedContainer tracked, LiveContainer container) {
        if (!tracked.desired().restarting()
                || tracked.hasTriedStart()
                || container.running()
                || container.config().has("lock")) return container;
        try {
            operation.withoutDeadline().power(tracked.desired().args()).start(container, false);
        } catch (PveException | UserError failed) {
            operation
                    .call()
                    .warn(container.capitalTitle()
                            + " was stopped for this change, and the next `pulumi up` starts it. "
                            + failed.getMessage());
        }
        return operation.readAfterFailure(container);
    }

    /** The preview has promised that the addresses stay, unless the update starts the container or touches its network. */
    private GuestAddresses addresses(TrackedContainer tracked, GuestAddresses known) {
        DesiredContainer desired = tracked.desired();
        LiveContainer container = tracked.container();
        if (!container.running() || !(tracked.hasTriedStart() || ContainerForecast.mayReaddress(desired, known)))
            return known;
        ContainerAddresses addresses = new ContainerAddresses(operation, container);
        boolean waits = tracked.hasTriedStart()
                || desired.stage() != Stage.COMPLETE
                || Stream.of("networks", "waitFor").map(PropertyPath::of).anyMatch(desired::isEdited);
        return waits
                ? addresses.await(desired.args().waitFor(), known.primary())
                : addresses.read(known.primary()).orElse(GuestAddresses.NONE);
    }
}
