package dev.pulumiproxmox.guest.create;

import dev.pulumiproxmox.guest.state.GuestState;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Changes;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The guests that this run has met in state. A create under the URN of one of them is its replacement.
 *
 * @param <S> the state of one kind of guest
 */
public final class Predecessors<S extends GuestState<?>> {
    /**
     * A guest that state holds.
     *
     * @param goesFirst whether the diff has asked the engine to delete it before its successor is created
     */
    public record Predecessor<S>(S state, boolean goesFirst) {}

    private final Map<String, Predecessor<S>> byUrn = new ConcurrentHashMap<>();
    private final Map<Integer, S> byId = new ConcurrentHashMap<>();
    private final Set<Integer> changing = ConcurrentHashMap.newKeySet();

    /** The URNs under which a refresh has shown several guests, with nothing to tell which of them wait to be deleted. */
    private final Set<String> ambiguous = ConcurrentHashMap.newKeySet();

    /** A refresh also shows pending deletes, so a diff of the program has the last word. */
    public void met(Call call, S state, Changes changes) {
        int vmId = state.vmId();
        byId.put(vmId, state);
        if (call.isDeclared()) {
            if (!changes.updates().isEmpty() || !changes.replaces().isEmpty()) changing.add(vmId);
            byUrn.put(call.urn(), new Predecessor<>(state, changes.deleteBeforeReplace()));
            ambiguous.remove(call.urn());
        } else {
            Predecessor<S> first = byUrn.computeIfAbsent(call.urn(), urn -> new Predecessor<>(state, false));
            if (first.state().vmId() != vmId) ambiguous.add(call.urn());
        }
    }

    public void deleted(Call call, S state) {
        byId.remove(state.vmId());
        byUrn.computeIfPresent(call.urn(), (urn, known) -> known.state().vmId() == state.vmId() ? null : known);
    }

    /** Empty under {@code --replace} without a refresh, where the engine shows nothing of the old guest, or beside a pending delete. */
    public Optional<Predecessor<S>> of(Call call) {
        return ambiguous.contains(call.urn()) ? Optional.empty() : Optional.ofNullable(byUrn.get(call.urn()));
    }

    /** Whether this run updates or replaces the guest. */
    public boolean isChanging(int vmId) {
        return changing.contains(vmId);
    }

    /** What state is known to hold under a VMID. */
    public Optional<S> withId(int vmId) {
        return Optional.ofNullable(byId.get(vmId));
    }
}
