package dev.pulumiproxmox.guest.plan;

import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.step.GuestStep;
import dev.pulumiproxmox.protocol.model.Problem;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The steps that bring a guest to its desired state. A plan never changes: the checks that follow return their own problems. */
public interface GuestPlan {
    List<? extends GuestStep> steps();

    /** The properties that differ. A refused one is among them, so that a preview shows the refusal. */
    Set<PropertyPath> changes();

    List<Problem> errors();

    List<Problem> warnings();

    /** The configuration after the writes, in which a new volume still stands as its request. */
    GuestConfig<?, ?> result();

    /** Whether it starts a guest that is stopped. */
    boolean starts();

    /** Whether it stops a guest that runs, and leaves it so. */
    boolean stops();

    /** Whether it stops a guest that runs, and starts it again. */
    boolean reboots();

    /** Whether the guest boots, by a start or a reboot. */
    default boolean boots() {
        return starts() || reboots();
    }

    /** Whether the guest runs once the plan is done. */
    default boolean leavesRunning(LiveGuest<?> before) {
        return starts() || (before.running() && !stops());
    }

    /** The errors and warnings in a new collection, to which the caller may add what later checks find. */
    default Problems copyProblems() {
        Problems copy = new Problems();
        errors().forEach(error -> copy.error(error.path(), error.cause(), error.fix()));
        warnings().forEach(warning -> copy.warning(warning.path(), warning.cause(), warning.fix()));
        return copy;
    }

    /** The steps of one kind, for a check that is about that kind. */
    default <S extends GuestStep> Stream<S> steps(Class<S> kind) {
        return steps().stream().filter(kind::isInstance).map(kind::cast);
    }

    default boolean has(Class<? extends GuestStep> kind) {
        return steps(kind).findAny().isPresent();
    }
}
