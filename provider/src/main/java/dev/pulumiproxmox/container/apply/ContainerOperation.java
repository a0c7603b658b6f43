package dev.pulumiproxmox.container.apply;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.plan.ContainerFacts;
import dev.pulumiproxmox.container.plan.DesiredContainer;
import dev.pulumiproxmox.container.state.ContainerProof;
import dev.pulumiproxmox.guest.apply.GuestOperation;
import dev.pulumiproxmox.guest.apply.GuestReader;
import dev.pulumiproxmox.guest.apply.NodeStorages;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.PveException;
import java.util.Objects;

/** One call of the engine on a container. */
public record ContainerOperation(Connection connection, Call call, CallContext context)
        implements GuestOperation<LiveContainer> {
    @Override
    public GuestKind kind() {
        return GuestKind.CONTAINER;
    }

    @Override
    public GuestReader<LiveContainer> reader() {
        return new GuestReader<>(cluster(), context, kind(), LiveContainer::of);
    }

    @Override
    public ContainerOperation withoutDeadline() {
        return new ContainerOperation(connection, call, CallContext.NONE);
    }

    /** What a plan needs to know of the cluster. The answers are shared by the whole run. */
    public ContainerFacts facts(DesiredContainer desired, LiveContainer container) {
        return new ContainerFacts(
                NodeStorages.read(
                        cluster(), context, container, Objects.requireNonNullElse(desired.node(), container.node())),
                storage -> cluster().permissions().get(context).has("/storage/" + storage, "Datastore.AllocateSpace"));
    }

    /** The proof with the present marked in the task logs. A log that cannot be read only leaves a later doubt undecided. */
    public ContainerProof withLatestTasks(ContainerProof proof, int vmId) {
        try {
            return proof.withTasks(history(vmId).latestTasks());
        } catch (PveException.Unreachable | PveException.Refused unread) {
            return proof;
        }
    }
}
