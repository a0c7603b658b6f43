package dev.pulumiproxmox.config;

import dev.pulumiproxmox.protocol.model.UserError;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a guest's {@code started} and the {@code state} of its HaResource ask for. Proxmox keeps one value for both, so
 * two that differ would undo each other in every run. Whichever resource arrives second is refused.
 */
public final class RequestedPower {
    private final Map<Integer, Boolean> byGuest = new HashMap<>();
    private final Map<Integer, String> byHa = new HashMap<>();

    public static RequestedPower of(RunMemory memory) {
        return memory.shared(RequestedPower.class, RequestedPower::new);
    }

    public synchronized void ofGuest(int vmId, @Nullable Boolean started) {
        ofCreatedGuest(vmId, started);
        requireAgreement(vmId);
    }

    /** Refuses nothing, because the guest must reach state. */
    public synchronized void ofCreatedGuest(int vmId, @Nullable Boolean started) {
        byGuest.compute(vmId, (id, earlier) -> started);
    }

    public synchronized void ofHaResource(@Nullable Integer vmId, @Nullable String state) {
        if (vmId == null || state == null || state.equals("ignored")) return;
        byHa.put(vmId, state);
        requireAgreement(vmId);
    }

    private void requireAgreement(int vmId) {
        Boolean started = byGuest.get(vmId);
        String state = byHa.get(vmId);
        if (started != null && state != null && started != state.equals("started")) {
            throw new UserError(
                    ("Guest %d has `started: %s`, but its HaResource has `state: %s`, so each would undo the other. "
                                    + "Remove `state`: HA then follows the guest's `started`.")
                            .formatted(vmId, started, state));
        }
    }
}
