package dev.pulumiproxmox.vm;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.gate.SameCluster;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.vm.apply.VmReader;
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
        VmReader reader = new VmReader(connection.cluster(), connection.context(call));
        return !state.uuid().isEmpty()
                && reader.cluster().vms().get(reader.context()).containsKey(state.vmId())
                && reader.find(state.vmId())
                        .filter(vm -> vm.config().isMachine(state.uuid()))
                        .isPresent();
    }
}
