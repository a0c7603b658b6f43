package dev.pulumiproxmox.protocol;

import dev.pulumiproxmox.protocol.model.Problems;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** One request of the engine: whom it is about, how long it may take, and how to speak to the user. */
public interface Call {
    /** The resource's URN; empty for a function. */
    String urn();

    /** The name that the program gave the resource. */
    default String name() {
        return urn().substring(urn().lastIndexOf("::") + 2);
    }

    /**
     * A text that only this resource of this stack has, also beside a stack of the same name, and that outlasts a kill and
     * a stack rename. It changes when the provider is upgraded, so state must record whatever is derived from it. It is
     * empty in a stack's first preview, and is the URN if the CLI is too old to give the stack an id.
     */
    Optional<String> identity();

    /** Whether the engine has checked this resource's inputs in this run. If not, a diff is a refresh or only a question. */
    boolean isDeclared();

    /**
     * The URNs of the program's resources that are known to keep an object after this run. State may name one object twice,
     * such as for a resource and its own pending delete, and the delete must then spare it.
     *
     * @param object as {@link Resource#objects} names it
     */
    Set<String> keepersOf(String object);

    /** The program's {@code customTimeouts} for this operation. The engine passes it but does not enforce it. */
    Optional<Duration> timeout();

    /** Sleeps, and returns true, at once, if the engine has asked the provider to stop. */
    boolean awaitCancel(Duration longest);

    default boolean isCancelled() {
        return awaitCancel(Duration.ZERO);
    }

    /** Sets the live line beside the resource. */
    void progress(String text);

    void info(String text);

    /** The same warning shows once in a run, so one that is about this resource alone should name it. */
    void warn(String text);

    /** Shows the warnings, then fails if there are errors. */
    default void report(Problems problems) {
        problems.warnings().forEach(warning -> warn(warning.message()));
        problems.throwIfErrors();
    }
}
