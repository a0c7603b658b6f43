package dev.pulumiproxmox.vm.create;

import dev.pulumiproxmox.guest.Marker;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.vm.apply.VmOperation;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.plan.DesiredState;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;

/** Has Proxmox create or clone a VM under a free id, and takes the next one if someone else is faster. */
record CreateRequest(VmOperation operation, CreatedInRun createdInRun, CreatePlan createPlan) {
    /** Each lost race means that someone else got a VM, so only a great many creates at once can reach this. */
    private static final int ATTEMPTS = 200;

    private static final int LOST_REPLIES = 3;

    /** The VM was made, or is being made, but its create cannot go on. */
    static final class Interrupted extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final transient LiveVm vm;
        final RuntimeException failure;

        Interrupted(LiveVm vm, RuntimeException failure) {
            this.vm = vm;
            this.failure = failure;
        }
    }

    LiveVm make() {
        Integer declared = createPlan.desired().args().vmId();
        int id = declared != null ? declared : claim(false);
        int lostReplies = 0;
        for (int attempt = 1; ; attempt++) {
            try {
                requestAndRelease(id);
                return made(id);
            } catch (PveException.Cancelled cancelled) {
                throw cancelled.taskRunsOn() || lostReplies > 0 ? unseen(id, cancelled) : cancelled;
            } catch (PveException failure) {
                boolean taken = failure.says("already exists");
                boolean lost = failure instanceof PveException.OutcomeUnknown;
                // A proxy's 500 does not prove that nothing was done.
                boolean doubtful =
                        lost || (!taken && failure instanceof PveException.Refused refused && refused.status() >= 500);
                // A taken id is someone else's, unless an earlier request of ours has taken it.
                Optional<LiveVm> ours = doubtful || (taken && (declared != null || lostReplies > 0))
                        ? findOwn(id, failure, lost)
                        : Optional.empty();
                if (ours.isPresent()) {
                    return ours.get();
                } else if (taken && declared != null) {
                    throw new UserError(
                            PropertyPath.of("vmId"),
                            "VM " + id + " already exists, and a create never adopts a finished VM",
                            "Choose another id or import that VM. To replace a VM under its own id, set the deleteBeforeReplace option");
                } else if (attempt == ATTEMPTS || (lost && ++lostReplies == LOST_REPLIES) || !(taken || lost)) {
                    throw failure;
                } else if (taken) {
                    id = claim(true);
                }
            }
        }
    }

    private int claim(boolean lostRace) {
        return createdInRun.ids().claim(operation.cluster(), operation.context(), lostRace);
    }

    private void requestAndRelease(int id) {
        try {
            request(id);
        } finally {
            createdInRun.ids().release(id);
        }
    }

    private LiveVm made(int id) {
        try {
            return operation
                    .reader()
                    .read(createPlan.route().createdOn(), id)
                    .with(VmConfig.POOL, createPlan.desired().args().pool());
        } catch (PveException unread) {
            throw unseen(id, unread);
        }
    }

    /** The VM on the id, if it has our marker once our tasks have ended. */
    private Optional<LiveVm> findOwn(int id, PveException failure, boolean mayBeMade) {
        DesiredState desired = createPlan.desired();
        try {
            operation.context().pause(Duration.ofMillis(100), "Proxmox to make VM " + id);
            operation.cluster().api().awaitOwnTasks(operation.context(), taskNode(), "qmclone", "qmcreate");
            return operation
                    .reader()
                    .find(id)
                    .filter(vm -> vm.config().hasMarker(desired.identity().marker()))
                    .map(vm ->
                            operation.reader().presumingPool(vm, desired.args().pool()));
        } catch (UserError hidden) {
            // We could see one that we had made.
            return Optional.empty();
        } catch (PveException unanswered) {
            throw mayBeMade ? unseen(id, unanswered) : failure;
        }
    }

    /** State gets what the VM was asked to be. Its marker stands for the UUID that we could not read. */
    private Interrupted unseen(int id, PveException failure) {
        DesiredState desired = createPlan.desired();
        VmConfig known = VmConfig.EMPTY
                .with(Marker.KEY, desired.identity().marker().line())
                .with(
                        "boot",
                        createPlan.route().source() == null
                                ? InitialConfig.bootOrder(InitialConfig.of(createPlan.plan()))
                                : null)
                .with(VmConfig.POOL, desired.args().pool())
                .with("lock", "create");
        return new Interrupted(LiveVm.stopped(id, createPlan.route().createdOn(), known), failure);
    }

    private String taskNode() {
        LiveVm source = createPlan.route().source();
        return source == null ? createPlan.route().node() : source.node();
    }

    private void request(int id) {
        CloneRoute route = createPlan.route();
        DesiredState desired = createPlan.desired();
        LiveVm source = route.source();
        ApiRequest request = source == null
                ? ApiRequest.post("create VM " + id, ApiPath.node(route.node(), "qemu"))
                        .with("vmid", id)
                        .with(InitialConfig.of(createPlan.plan()).values())
                : ApiRequest.post(
                                "clone VM " + source.id() + " to " + id,
                                ApiPath.vm(source.node(), source.id(), "clone"))
                        .with("newid", id)
                        .with(
                                "full",
                                Objects.requireNonNull(desired.args().cloneFrom())
                                        .isFull())
                        .with("storage", route.storage())
                        .with("target", route.createdOn().equals(source.node()) ? null : route.createdOn());
        operation
                .cluster()
                .api()
                .runHeavy(
                        operation.context(),
                        taskNode(),
                        request.with("name", CreatePlan.nameOf(desired.identity(), desired.args()))
                                .with("pool", desired.args().pool())
                                .with(
                                        "description",
                                        desired.identity()
                                                .marker()
                                                .after(createPlan
                                                        .plan()
                                                        .result()
                                                        .get("description"))));
    }
}
