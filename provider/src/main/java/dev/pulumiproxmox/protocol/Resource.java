package dev.pulumiproxmox.protocol;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Props;
import java.util.Optional;
import java.util.Set;

/**
 * A resource type with inputs {@code I} and outputs {@code O}. An output is secret wherever the input of the same path
 * is. The message of any exception is shown to the user, with all known secrets removed.
 */
public interface Resource<I extends Record, O extends Record> {
    /** The last part of the token, such as {@code Image}. */
    String name();

    /** Its {@link dev.pulumiproxmox.protocol.model.Doc} describes the resource. */
    Class<I> inputType();

    Class<O> outputType();

    /**
     * Runs the checks that annotations cannot express, without the network. Inputs that an annotation has refused
     * arrive as unknown.
     */
    void check(Props<I> inputs, Problems problems, Call call);

    /** Compares the stored resource with the new inputs, without the network. */
    Changes diff(Edit<I, O> edit, Call call);

    Props<O> previewCreate(Props<I> inputs, Call call);

    Created<O> create(Props<I> inputs, Call call);

    /** The live resource, with any drift in its inputs; empty if it is gone. */
    Optional<Stored<I, O>> refresh(Stored<I, O> stored, Call call);

    /** Imports the resource with an id that the user typed, and returns the inputs that a person would write for it. */
    Optional<Stored<I, O>> adopt(String id, Call call);

    Props<O> previewUpdate(Edit<I, O> edit, Call call);

    Props<O> update(Edit<I, O> edit, Call call);

    /** Runs before the delete of a delete-before-replace. It fails if the create that follows is known to fail. */
    default void checkReplacement(Stored<I, O> stored, Props<I> successor, Call call) {}

    void delete(Stored<I, O> stored, Call call);

    /**
     * Names for the objects that these outputs stand for. Two entries of state give the same name for the same object.
     */
    default Set<String> objects(O outputs) {
        return Set.of();
    }

    /**
     * Called when the engine closes the plugin, by which time it has saved the result of every call. The engine waits 5
     * s at most.
     */
    default void close() {}
}
