package dev.pulumiproxmox.vm;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.gate.SameCluster;
import dev.pulumiproxmox.guest.state.GuestHistory;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.vm.apply.VmOperation;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.Collection;
import java.util.List;

/** A VM's UUID proves its cluster, also after that cluster's id has changed. */
public record VmLocation(Connection connection) implements SameCluster.Proof<VmState> {
    @Override
    public Collection<String> nodes(VmState state) {
        return List.of(state.node());
    }

    @Override
    public boolean isPresent(VmState state, Call call) {
        VmOperation operation = VmOperation.begin(connection, call);
        return !state.uuid().isEmpty()
                && operation.cluster().vms().get(operation.context()).containsKey(state.vmId())
                && operation
                        .reader()
                        .find(state.vmId())
                        .filter(vm -> vm.config().isMachine(state.uuid()))
                        .isPresent();
    }

    /** A VM that is missing was here only if a node remembers destroying one of its id. */
    @Override
    public boolean mayHaveBeenHere(VmState state, Call call) {
        VmOperation operation = VmOperation.begin(connection, call);
        try {
            return state.uuid().isEmpty()
                    || operation
                            .reader()
                            .find(state.vmId())
                            .filter(state::isMachine)
                            .isPresent()
                    || operation.history(state.vmId()).since(List.of()) == GuestHistory.Fate.DESTROYED;
        } catch (PveException.Unreachable down) {
            // A refresh may be told to pass over a node that is down, and no call takes the VM on one for gone.
            if (operation.cluster().vms().get(operation.context()).containsKey(state.vmId())) return true;
            throw down;
        }
    }
}
