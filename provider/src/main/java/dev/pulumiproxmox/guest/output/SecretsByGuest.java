package dev.pulumiproxmox.guest.output;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.plan.DesiredGuest;
import dev.pulumiproxmox.guest.state.GuestState;
import dev.pulumiproxmox.protocol.Created;
import dev.pulumiproxmox.protocol.PartialFailure;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Which values are secret in each guest that this run has met, for its clones and for a {@code get}. */
public final class SecretsByGuest {
    private final Map<Integer, SecretPaths> byId = new ConcurrentHashMap<>();

    public static SecretsByGuest of(Connection connection) {
        return connection.memory().shared(SecretsByGuest.class, SecretsByGuest::new);
    }

    public void note(int vmId, SecretPaths secrets) {
        byId.merge(vmId, secrets, SecretPaths::and);
    }

    /**
     * Runs a create, and marks in its outputs, also those of a partial failure, what is secret or was inherited from a secret.
     *
     * @param type that of the outputs
     */
    public <S extends Record & GuestState<?>> Created<S> creating(
            @Nullable LiveGuest<?> source, DesiredGuest desired, Class<S> type, Supplier<Created<S>> create) {
        SecretPaths inherited = source == null
                ? SecretPaths.NONE
                : byId.getOrDefault(source.id(), SecretPaths.FREE_TEXT).inheritedBy(desired.baseline());
        UnaryOperator<Props<S>> mark = outputs -> {
            note(outputs.value().vmId(), inherited.and(desired.inputs()));
            return inherited.markApplied(outputs, desired.inputs());
        };
        try {
            Created<S> created = create.get();
            return new Created<>(created.id(), mark.apply(created.outputs()));
        } catch (PartialFailure failure) {
            throw failure.with(mark.apply(failure.outputs(type)));
        }
    }

    /** The outputs of an import or a {@code get}, with what this run knows to be secret in that guest. */
    public <S extends Record & GuestState<?>> Props<S> markAdopted(Props<S> outputs) {
        return byId.getOrDefault(outputs.value().vmId(), SecretPaths.NONE)
                .markApplied(outputs, new Props<>(outputs.type(), Value.Fields.EMPTY, Set.of()));
    }
}
