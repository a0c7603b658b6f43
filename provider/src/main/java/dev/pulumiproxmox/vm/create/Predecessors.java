package dev.pulumiproxmox.vm.create;

import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The VMs that this run has met in state. A create under the URN of one of them is its replacement. */
public final class Predecessors {
    /**
     * A VM that state holds.
     *
     * @param goesFirst whether the diff has asked the engine to delete it before its successor is created */
    public record Predecessor(VmState state, boolean goesFirst) {}

    private final Map<String, Predecessor> byUrn = new ConcurrentHashMap<>();
    private final Map<Integer, VmState> byId = new ConcurrentHashMap<>();
    private final Set<Integer> changing = ConcurrentHashMap.newKeySet();

    /** A refresh also shows pending deletes, so a diff of the program has the last word. */
    public void met(Call call, VmState state, Changes changes) {
        boolean goesFirst = call.isDeclared() && changes.deleteBeforeReplace();
        if (call.isDeclared()
                && !(changes.updates().isEmpty() && changes.replaces().isEmpty())) changing.add(state.vmId());
        byId.put(state.vmId(), state);
        byUrn.merge(call.urn(), new Predecessor(state, goesFirst), (first, next) -> call.isDeclared() ? next : first);
    }

    public void deleted(Call call, VmState state) {
        byId.remove(state.vmId());
        byUrn.computeIfPresent(call.urn(), (urn, known) -> known.state().vmId() == state.vmId() ? null : known);
    }

    /** Empty under {@code --replace} without a refresh, where the engine shows nothing of the old VM. */
    public Optional<Predecessor> of(Call call) {
        return Optional.ofNullable(byUrn.get(call.urn()));
    }

    /** Whether this run updates or replaces the VM. */
    public boolean isChanging(int vmId) {
        return changing.contains(vmId);
    }

    /** Whether state is known to hold the VM, in which case its marker is only late. */
    boolean isInState(LiveVm vm) {
        VmState state = byId.get(vm.id());
        return state != null && state.isMachine(vm);
    }
}
