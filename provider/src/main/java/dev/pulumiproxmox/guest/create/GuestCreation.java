package dev.pulumiproxmox.guest.create;

import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.guest.apply.GuestOperation;
import dev.pulumiproxmox.guest.args.GuestArgs;
import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.PveException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Has Proxmox create or clone a guest under a free id, and takes the next one if someone else is faster. */
public abstract class GuestCreation<G extends LiveGuest<G>> {
    /** Each lost race means that someone else got a guest, so only a great many creates at once can reach this. */
    private static final int ATTEMPTS = 200;

    private static final int LOST_REPLIES = 3;

    protected final GuestOperation<G> operation;
    private final GuestCreatePlan createPlan;

    /**
     * What came of a create.
     *
     * @param failure if it is set, the guest was made or is being made, but could not be read, and the create cannot go on
     */
    public record Made<G>(G guest, @Nullable PveException failure) {}

    protected GuestCreation(GuestOperation<G> operation, GuestCreatePlan createPlan) {
        this.operation = operation;
        this.createPlan = createPlan;
    }

    /** The request that creates a guest which is not a clone, without what {@link #send} adds. */
    protected abstract ApiRequest createRequest(int id);

    /** The parameters that only this kind of guest, or this clone, needs. */
    protected abstract ApiRequest completeClone(ApiRequest request);

    /** What state gets for a guest that could not be read: what it was asked to be, and what identifies it. */
    protected abstract G expected(int id);

    /** The configuration from which the new guest's description is made. */
    protected GuestConfig<?, ?> describing(int id) {
        return createPlan.plan().result();
    }

    public final Made<G> make() {
        Made<G> made = makeUnderFreeId();
        operation.memory().objects().made(ObjectName.guest(made.guest().id()));
        return made;
    }

    private Made<G> makeUnderFreeId() {
        Integer declared = createPlan.desired().args().vmId();
        int id = declared != null ? declared : claim(false);
        String noun = operation.kind().noun();
        int lostReplies = 0;
        for (int attempt = 1; ; attempt++) {
            try {
                requestAndRelease(id);
                return made(id);
            } catch (PveException.Cancelled cancelled) {
                if (!cancelled.taskRunsOn() && lostReplies == 0) throw cancelled;
                return unseen(id, cancelled);
            } catch (PveException failure) {
                boolean taken = failure.says("already exists");
                boolean lost = failure instanceof PveException.OutcomeUnknown;
                // A proxy's 500 does not prove that nothing was done.
                boolean doubtful =
                        lost || (!taken && failure instanceof PveException.Refused refused && refused.status() >= 500);
                // A taken id is someone else's, unless an earlier request of ours has taken it.
                Optional<Made<G>> ours = doubtful || (taken && (declared != null || lostReplies > 0))
                        ? findOwn(id, failure, lost)
                        : Optional.empty();
                if (ours.isPresent()) {
                    return ours.get();
                } else if (taken && declared != null) {
                    throw new UserError(
                            PropertyPath.of("vmId"),
                            operation.kind().title(id) + " already exists, and a create never adopts a finished "
                                    + noun,
                            "Choose another id or import that %1$s. To replace a %1$s under its own id, set the deleteBeforeReplace option"
                                    .formatted(noun));
                } else if (attempt == ATTEMPTS || (lost && ++lostReplies == LOST_REPLIES) || !(taken || lost)) {
                    throw failure;
                } else if (taken) {
                    id = claim(true);
                }
            }
        }
    }

    private int claim(boolean lostRace) {
        return VmIds.of(operation.memory()).claim(operation.cluster(), operation.context(), lostRace);
    }

    private void requestAndRelease(int id) {
        try {
            send(id);
        } finally {
            VmIds.of(operation.memory()).release(id);
        }
    }

    private Made<G> made(int id) {
        try {
            return new Made<>(
                    operation
                            .reader()
                            .read(createPlan.createdOn(), id)
                            .with(GuestConfig.POOL, createPlan.desired().args().pool()),
                    null);
        } catch (PveException unread) {
            return unseen(id, unread);
        }
    }

    /** The guest on the id, if it has our marker once our tasks have ended. */
    private Optional<Made<G>> findOwn(int id, PveException failure, boolean mayBeMade) {

        try {
            operation
                    .context()
                    .pause(
                            Duration.ofMillis(100),
                            "Proxmox to make " + operation.kind().title(id));
            operation
                    .cluster()
                    .api()
                    .awaitOwnTasks(
                            operation.context(),
                            taskNode(),
                            operation.kind().task("clone"),
                            operation.kind().task("create"));
            return operation
                    .reader()
                    .find(id)
                    .filter(guest -> guest.config().hasMarker(marker()))
                    .map(guest -> new Made<>(
                            operation
                                    .reader()
                                    .presumingPool(
                                            guest, createPlan.desired().args().pool()),
                            null));
        } catch (UserError hidden) {
            // We could see one that we had made.
            return Optional.empty();
        } catch (PveException unanswered) {
            if (!mayBeMade) throw failure;
            return Optional.of(unseen(id, unanswered));
        }
    }

    private String taskNode() {
        LiveGuest<?> source = createPlan.source();
        return source == null ? createPlan.createdOn() : source.node();
    }

    private Made<G> unseen(int id, PveException failure) {
        G guest = expected(id)
                .with(Marker.KEY, marker().line())
                .with(GuestConfig.POOL, createPlan.desired().args().pool())
                .with("lock", "create");
        return new Made<>(guest, failure);
    }

    private Marker marker() {
        return Marker.of(operation.kind(), operation.call());
    }

    /** Sends the request, and follows its task. */
    protected void send(int id) {
        LiveGuest<?> source = createPlan.source();
        GuestArgs args = createPlan.desired().args();
        ApiRequest request = source == null
                ? createRequest(id).with("vmid", id)
                : completeClone(ApiRequest.post("clone " + source.title() + " to " + id, source.path("clone"))
                        .with("newid", id)
                        .with("full", Objects.requireNonNull(args.cloneFrom()).isFull())
                        .with("target", createPlan.createdOn().equals(source.node()) ? null : createPlan.createdOn()));
        GuestConfig<?, ?> config = describing(id);
        operation
                .cluster()
                .api()
                .runHeavy(
                        operation.context(),
                        taskNode(),
                        request.with(operation.kind().nameKey(), createPlan.name())
                                .with("pool", args.pool())
                                .with("description", config.storedDescription(config.get("description"), marker())));
    }
}
