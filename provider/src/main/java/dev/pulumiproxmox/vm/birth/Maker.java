package dev.pulumiproxmox.vm.birth;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Watch;
import dev.pulumiproxmox.vm.apply.VmReader;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Marker;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.plan.Goal;
import dev.pulumiproxmox.vm.state.SeedMemory;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Has Proxmox create or clone a VM under an id that no one else wins. */
record Maker(VmReader reader, Nursery nursery, Conception conception) {
    /** Each lost race means that someone else got a VM, so this bounds only a flood. */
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
        Integer declared = conception.goal().args().vmId();
        int id = declared != null ? declared : claim(reader.cluster().nextId().get(reader.watch()));
        int lostReplies = 0;
        for (int attempt = 1; ; attempt++) {
            try {
                request(id);
                return made(id);
            } catch (PveException failure) {
                boolean taken = failure.says("already exists");
                boolean lost = failure instanceof PveException.OutcomeUnknown;
                // A taken id that we chose ourselves is the winner's, unless our own first request has won it.
                Optional<LiveVm> ours = taken && declared == null && lostReplies == 0
                        ? Optional.empty()
                        : inspect(id, failure, taken || lost);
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
                    id = claim(reader.cluster().nextId().fresh(reader.watch()));
                }
            }
        }
    }

    private int claim(int lowest) {
        return nursery.claimId(
                lowest, reader.cluster().vms().get(reader.watch()).keySet());
    }

    private LiveVm made(int id) {
        try {
            return reader.read(conception.route().bornOn(), id)
                    .with(VmConfig.POOL, conception.goal().args().pool());
        } catch (PveException unread) {
            // Its marker stands for the UUID that we could not read.
            VmConfig known = VmConfig.EMPTY
                    .with("description", conception.goal().identity().marker().line())
                    .with("lock", "create");
            throw new Interrupted(LiveVm.stopped(id, conception.route().bornOn(), known), unread);
        }
    }

    /** The VM on the id, if it bears our marker. With {@code resumable} the create goes on; else it ends as partial. */
    private Optional<LiveVm> inspect(int id, PveException failure, boolean resumable) {
        Marker marker = conception.goal().identity().marker();
        if (resumable) {
            reader.watch().pause(Duration.ofMillis(100), "Proxmox to make VM " + id);
            reader.cluster().api().awaitOwnTasks(reader.watch(), taskNode(), "qmclone", "qmcreate");
        }
        try {
            Optional<LiveVm> found =
                    new VmReader(reader.cluster(), Watch.NONE).find(id).filter(vm -> marker.isOn(vm.config()));
            if (found.isPresent() && !resumable) {
                throw new Interrupted(found.get(), failure);
            }
            return found;
        } catch (PveException | UserError unseen) {
            if (failure.says("already exists") && unseen instanceof UserError) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    private String taskNode() {
        LiveVm source = conception.route().source();
        return source == null ? conception.route().node() : source.node();
    }

    private void request(int id) {
        Route route = conception.route();
        Goal goal = conception.goal();
        LiveVm source = route.source();
        ApiRequest request = source == null
                ? ApiRequest.post("create VM " + id, ApiPath.node(route.node(), "qemu"))
                        .with("vmid", id)
                        .with(firstKeys())
                : ApiRequest.post(
                                "clone VM " + source.id() + " to " + id,
                                ApiPath.vm(source.node(), source.id(), "clone"))
                        .with("newid", id)
                        .with(
                                "full",
                                Objects.requireNonNull(goal.args().cloneFrom()).isFull())
                        .with("storage", route.storage())
                        .with("target", route.bornOn().equals(source.node()) ? null : route.bornOn());
        reader.cluster()
                .api()
                .runHeavy(
                        reader.watch(),
                        taskNode(),
                        request.with("name", Conception.nameOf(goal.identity(), goal.args()))
                                .with("pool", goal.args().pool())
                                .with("description", goal.identity().marker().line()));
    }

    /**
     * Tags wait, because a token whose rights come from a pool may not give them to a VM that is not in it yet. The seed
     * waits, because it needs the UUID, and because Proxmox would put it in the boot order.
     */
    private Map<String, String> firstKeys() {
        SeedMemory seed = conception.plan().seed();
        boolean bootsSeed =
                seed != null && conception.plan().result().bootOrder().contains(seed.slot());
        VmConfig config = conception.plan().result();
        // Proxmox gives a UUID only to a VM that comes with no SMBIOS fields at all.
        return config.only(key -> !Set.of("tags", "smbios1", VmConfig.POOL).contains(key)
                        && !(bootsSeed && key.equals("boot"))
                        && (seed == null || !key.equals(seed.slot())))
                .values();
    }
}
