package dev.pulumiproxmox.protocol;

import dev.pulumiproxmox.protocol.model.Problems;
import java.time.Duration;
import java.util.Optional;

/** One request of the engine: whom it is about, how long it may take, and how to speak to the user. */
public interface Call {
    /** The resource's URN; empty for a function. */
    String urn();

    /** The name that the program gave the resource. */
    default String name() {
        return urn().substring(urn().lastIndexOf("::") + 2);
    }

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

    /** The same warning shows once a resource and run. */
    void warn(String text);

    /** Shows the warnings, then fails if there are errors. */
    default void report(Problems problems) {
        problems.warnings().forEach(warning -> warn(warning.message()));
        problems.throwIfErrors();
    }
}
