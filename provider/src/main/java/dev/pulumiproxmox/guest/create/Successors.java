package dev.pulumiproxmox.guest.create;

import dev.pulumiproxmox.guest.state.GuestState;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The inputs that would follow each guest, until their create begins. The engine deletes the guest of a renamed resource
 * under its old URN, so only the guest itself leads from that delete to its successor.
 *
 * @param <A> the inputs of one kind of guest
 */
public final class Successors<A extends Record> {
    private record Successor<A extends Record>(Props<A> inputs, Call call) {}

    private final Map<String, Successor<A>> byGuest = new ConcurrentHashMap<>();

    /** For the diff of a declared resource. */
    public void met(GuestState<?> state, Props<A> inputs, Call call) {
        byGuest.put(state.objectName(), new Successor<>(inputs, call));
    }

    public void creating(Call call) {
        byGuest.values().removeIf(successor -> successor.call().urn().equals(call.urn()));
    }

    /** Runs the check if this delete makes way for a resource with another URN. */
    public void checkIfRenamed(GuestState<?> state, Call delete, BiConsumer<Props<A>, Call> check) {
        Successor<A> successor = byGuest.get(state.objectName());
        // A resource that keeps the guest has no successor: state merely holds that guest twice.
        if (successor == null
                || successor.call().urn().equals(delete.urn())
                || !delete.keepersOf(state.objectName()).isEmpty()) return;
        Props<A> inputs = successor.inputs();
        try {
            check.accept(inputs, successor.call());
        } catch (UserError refusal) {
            // The delete knows only the secrets of the old inputs.
            throw new UserError(inputs.withDeclaredSecrets().secrets().stream()
                    .flatMap(path -> Stream.ofNullable(inputs.at(path)))
                    .flatMap(Value::texts)
                    .filter(secret -> !secret.isBlank())
                    .reduce(String.valueOf(refusal.getMessage()), (text, secret) -> text.replace(secret, "[secret]")));
        }
    }
}
