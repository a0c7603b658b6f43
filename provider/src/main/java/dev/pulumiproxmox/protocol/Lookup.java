package dev.pulumiproxmox.protocol;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Props;

/** A function that a program can invoke. If any argument is secret, so is every result. */
public interface Lookup<A extends Record, R extends Record> {
    /** The last part of the token, such as {@code getNodes}. */
    String name();

    /** Its {@link dev.pulumiproxmox.protocol.model.Doc} describes the function. */
    Class<A> argumentType();

    Class<R> resultType();

    /** Runs the checks that annotations cannot express. */
    default void check(Props<A> arguments, Problems problems) {}

    R invoke(A arguments, Call call);
}
