package dev.pulumiproxmox.protocol;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Props;
import java.util.Optional;
import java.util.Set;

/**
 * A resource type with inputs {@code I} and outputs {@code O}. An output is secret wherever the input of the same path
 * is. The message of any exception is shown to the user, less the secrets that the provider was given.
 */
public interface Resource<I extends Record, O extends Record> {
    /** The last part of the token, such as {@code Image}. */
    String name();

    /** Its {@link dev.pulumiproxmox.protocol.model.Doc} describes the resource. */
    Class<I> inputType();

    Class<O> outputType();

    /** Adds what the annotations cannot say. Offline. Inputs that they have refused arrive as unknown. */
    void check(Props<I> inputs, Problems problems, Call call);

    /** Offline. */
    Changes diff(Edit<I, O> edit, Call call);

    Props<O> previewCreate(Props<I> inputs, Call call);

    Created<O> create(Props<I> inputs, Call call);

    /** The live resource, with any drift in its inputs; empty if it is gone. */
    Optional<Stored<I, O>> refresh(Stored<I, O> stored, Call call);

    /** The resource behind an id that a user typed, with the inputs that a person would write. */
    Optional<Stored<I, O>> adopt(String id, Call call);

    Props<O> previewUpdate(Edit<I, O> edit, Call call);

    Props<O> update(Edit<I, O> edit, Call call);

    /** Runs before a delete that comes first in a replacement, and fails if the create after it is known to fail. */
    default void checkReplacement(Stored<I, O> stored, Props<I> successor, Call call) {}

    void delete(Stored<I, O> stored, Call call);

    /** Names for what these outputs stand for, which are equal wherever two entries of state mean the same thing. */
    default Set<String> objects(O outputs) {
        return Set.of();
    }

    /** The engine is closing the plugin, and so has saved the result of every call. It waits 5 s at most. */
    default void close() {}
}
