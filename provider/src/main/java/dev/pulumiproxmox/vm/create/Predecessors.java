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

    /** The URNs under which a refresh has shown several VMs, with nothing to tell which of them wait to be deleted. */
    private final Set<String> ambiguous = ConcurrentHashMap.newKeySet();

    /** A refresh also shows pending deletes, so a diff of the program has the last word. */
    public void met(Call call, VmState state, Changes changes) {
        boolean goesFirst = call.isDeclared() && changes.deleteBeforeReplace();
        if (call.isDeclared()
                && !(changes.updates().isEmpty() && changes.replaces().isEmpty())) changing.add(state.vmId());
        byId.put(state.vmId(), state);
        Predecessor met = new Predecessor(state, goesFirst);
        if (call.isDeclared()) {
            byUrn.put(call.urn(), met);
            ambiguous.remove(call.urn());
        } else if (byUrn.computeIfAbsent(call.urn(), urn -> met).state().vmId() != state.vmId()) {
            ambiguous.add(call.urn());
        }
    }

    public void deleted(Call call, VmState state) {
        byId.remove(state.vmId());
        byUrn.computeIfPresent(call.urn(), (urn, known) -> known.state().vmId() == state.vmId() ? null : known);
    }

    /** Empty under {@code --replace} without a refresh, where the engine shows nothing of the old VM, or beside a pending delete. */
    public Optional<Predecessor> of(Call call) {
        return ambiguous.contains(call.urn()) ? Optional.empty() : Optional.ofNullable(byUrn.get(call.urn()));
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
