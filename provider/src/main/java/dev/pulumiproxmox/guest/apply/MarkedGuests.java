package dev.pulumiproxmox.guest.apply;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Parallel;
import dev.pulumiproxmox.pve.PveException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Takes each guest's {@link Marker} off: at once if state does not need it, or else once the engine has saved this run's results. */
public final class MarkedGuests {
    private static final int ATTEMPTS = 3;
    private static final int PARALLEL_WRITES = 8;

    /** The engine waits 5 s for a plugin to close. */
    private static final long LONGEST_MILLIS = 4_500;

    private final Map<Integer, Runnable> clearings = new ConcurrentHashMap<>();

    public static MarkedGuests of(Connection connection) {
        return connection.memory().shared(MarkedGuests.class, MarkedGuests::new);
    }

    /** For the end of a create or an update. Returns the guest as it is now. */
    public static <G extends LiveGuest<G>> G release(GuestOperation<G> operation, G guest, Marking marking) {
        if (!guest.config().has(Marker.KEY)) return guest;
        Call call = operation.call();
        // Without an id for the stack, a marker that stayed could pass for that of another stack with the same name.
        if (marking == Marking.CLEAR || call.identity().equals(Optional.of(call.urn()))) return clear(operation, guest);
        of(operation.connection()).clearings.put(guest.id(), () -> clear(operation.withoutDeadline(), guest));
        return guest;
    }

    /** As {@link #release}, for a call that has failed, and whose own error is the one to show. */
    public static <G extends LiveGuest<G>> void releaseAfterFailure(
            GuestOperation<G> operation, G guest, Marking marking) {
        try {
            if (!guest.config().has("lock")) release(operation.withoutDeadline(), guest, marking);
        } catch (PveException | UserError unwritten) {
            operation.call().progress(guest.title() + " keeps its marker until its next update");
        }
    }

    /** A marker that stays for want of time does no harm, and the guest's next update clears it. */
    public void clearAll() {
        if (clearings.isEmpty()) return;
        List<Runnable> all = List.copyOf(clearings.values());
        clearings.clear();
        CompletableFuture.runAsync(
                        () -> Parallel.forEach(all, PARALLEL_WRITES, Runnable::run), job -> new Thread(job).start())
                .orTimeout(LONGEST_MILLIS, TimeUnit.MILLISECONDS)
                .exceptionally(unwritten -> null)
                .join();
    }

    /** Takes the marker off now, and keeps whatever else the description holds by then. */
    public static <G extends LiveGuest<G>> G clear(GuestOperation<G> operation, G marked) {
        GuestReader<G> reader = operation.reader();
        G guest = marked.digest().isEmpty() ? reader.reread(marked) : marked;
        for (int attempt = 1; guest.config().has(Marker.KEY); attempt++) {
            String description = guest.config().storedDescription(guest.config().get("description"), null);
            ApiRequest request = ApiRequest.put("take the marker off " + guest.title(), guest.path("config"))
                    .with(description == null ? Map.of("delete", "description") : Map.of("description", description))
                    .with(guest.digestParameter());
            try {
                operation.cluster().api().write(operation.context(), request);
                return guest.with(Marker.KEY, null).withoutDigest();
            } catch (PveException failure) {
                if (attempt == ATTEMPTS) throw failure;
                guest = reader.reread(guest);
            }
        }
        return guest;
    }
}
