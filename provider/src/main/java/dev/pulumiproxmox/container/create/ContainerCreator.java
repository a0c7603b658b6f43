package dev.pulumiproxmox.container.create;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.container.apply.ContainerOperation;
import dev.pulumiproxmox.container.apply.ContainerReconciler;
import dev.pulumiproxmox.container.args.ContainerArgs;
import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.plan.DesiredContainer;
import dev.pulumiproxmox.container.state.ContainerProof;
import dev.pulumiproxmox.container.state.ContainerState;
import dev.pulumiproxmox.guest.apply.Marking;
import dev.pulumiproxmox.guest.apply.SharedDisks;
import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.guest.create.CloneSources;
import dev.pulumiproxmox.guest.create.CreatedInRun;
import dev.pulumiproxmox.guest.create.GuestCreation;
import dev.pulumiproxmox.guest.create.Predecessors;
import dev.pulumiproxmox.guest.create.UnfinishedGuests;
import dev.pulumiproxmox.guest.output.SecretsByGuest;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.protocol.Created;
import dev.pulumiproxmox.protocol.PartialFailure;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.settings.Address;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Creates a container, or finishes the one that an earlier run began. */
public record ContainerCreator(
        ContainerOperation operation,
        CreatedInRun<ContainerCreatePlan> createdInRun,
        Predecessors<ContainerState> predecessors,
        UnfinishedGuests unfinishedGuests) {
    public Created<ContainerState> create(Props<ContainerArgs> inputs) {
        ContainerArgs args = inputs.value();
        LiveContainer unfinished = unfinishedGuests
                .find(operation, predecessors, ContainerCreatePlan.nameOf(args, operation.call()), args.vmId())
                .orElse(null);
        LiveContainer source = args.cloneFrom() == null
                ? null
                : new CloneSources<>(operation, createdInRun).findForCreate(args.cloneFrom(), unfinished);
        ContainerCreatePlan createPlan =
                ContainerCreatePlan.place(operation, inputs, source, unfinished == null ? null : unfinished.node());
        return SecretsByGuest.of(operation.connection())
                .creating(source, createPlan.desired(), ContainerState.class, () -> finish(createPlan, unfinished));
    }

    private Created<ContainerState> finish(ContainerCreatePlan createPlan, @Nullable LiveContainer unfinished) {
        DesiredContainer planned = createPlan.desired();
        GuestCreation.Made<LiveContainer> made = unfinished == null
                ? make(createPlan)
                : new GuestCreation.Made<>(
                        UnfinishedGuests.resume(
                                operation, unfinished, planned.args().pool()),
                        null);
        LiveContainer container = made.guest();
        String id = Integer.toString(container.id());
        ContainerProof proof = ContainerProof.meeting(container.config());
        DesiredContainer desired = DesiredContainer.ofCreate(
                planned.urn(),
                unfinished == null ? Stage.JUST_CREATED : Stage.RESUMED,
                planned.inputs(),
                createPlan.source() != null ? planned.baseline() : baselineAfterCreate(planned, container.config()),
                proof,
                createPlan.route().node());
        if (made.failure() != null) {
            throw new PartialFailure(
                    id,
                    ContainerReconciler.outputs(desired, container, proof, desired.unfinished(), GuestAddresses.NONE),
                    made.failure());
        }
        createdInRun.record(createPlan, container.id());
        return new Created<>(
                id, new ContainerReconciler(operation, Marking.KEEP).run(desired, container, GuestAddresses.NONE));
    }

    /** What would leave a stray container is refused even when there was no preview. */
    private GuestCreation.Made<LiveContainer> make(ContainerCreatePlan createPlan) {
        Preflight preflight = operation.newPreflight();
        createPlan.checkCluster(preflight);
        Problems problems = createPlan.problems();
        problems.addAll(preflight.problems());
        problems.addAll(new SharedDisks(operation).check(createPlan.desired(), createPlan.start(), createPlan.plan()));
        createPlan
                .clashes(
                        operation,
                        predecessors
                                .of(operation.call())
                                .map(old -> old.state().vmId())
                                .orElse(0))
                .forEach(clash -> problems.error(clash.path(), clash.cause(), clash.fix()));
        problems.throwIfErrors();
        return new ContainerCreation(operation, createPlan).make();
    }

    /** The defaults, and the command and variables that Proxmox has taken from an OCI image. */
    private static ContainerConfig baselineAfterCreate(DesiredContainer planned, ContainerConfig live) {
        ContainerConfig baseline = planned.baseline();
        for (String key : List.of("entrypoint", "env")) {
            baseline = baseline.with(key, live.get(key));
        }
        for (Address address : planned.declared().values().keySet()) {
            if (baseline.has(address.key()) && !planned.baseline().has(address.key())) {
                baseline = baseline.with(address.key(), baseline.catalog().patch(baseline, address, null));
            }
        }
        return baseline;
    }
}
