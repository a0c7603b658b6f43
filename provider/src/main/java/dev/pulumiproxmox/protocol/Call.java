package dev.pulumiproxmox.protocol;

import dev.pulumiproxmox.protocol.model.Problems;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** One request of the engine: the resource that it is about, its time limit, and a way to show messages to the user. */
public interface Call {
    /** The resource's URN; empty for a function. */
    String urn();

    /** The name that the program gave the resource. */
    default String name() {
        return urn().substring(urn().lastIndexOf("::") + 2);
    }

    /**
     * A text that is unique to this resource of this stack, even among stacks of the same name. It survives a killed
     * run and a stack rename. It changes when the provider is upgraded, so state must record whatever is derived from
     * it. It is empty in a stack's first preview, and it is the URN if the CLI is too old to give the stack an id.
     */
    Optional<String> identity();

    /**
     * Whether the engine has checked this resource's inputs in this run. If it has not, a Diff belongs to a refresh, or
     * the engine will not act on its result.
     */
    boolean isDeclared();

    /**
     * The URNs of the program's resources that are known to keep an object after this run. State can hold one object
     * twice, for example as a resource and as its own pending delete. The delete must then leave the object alone.
     *
     * @param object as {@link Resource#objects} names it
     */
    Set<String> keepersOf(String object);

    /** The program's {@code customTimeouts} for this operation. The engine passes it but does not enforce it. */
    Optional<Duration> timeout();

    /** Sleeps for the given time. Returns true immediately if the engine asks the provider to stop. */
    boolean awaitCancel(Duration longest);

    default boolean isCancelled() {
        return awaitCancel(Duration.ZERO);
    }

    /** Sets the progress line that Pulumi shows beside the resource. */
    void progress(String text);

    void info(String text);

    /** Each distinct warning is shown once in a run, so a warning about only this resource should name it. */
    void warn(String text);

    /** Shows the warnings, then fails if there are errors. */
    default void report(Problems problems) {
        problems.warnings().forEach(warning -> warn(warning.message()));
        problems.throwIfErrors();
    }
}
