package dev.pulumiproxmox.guest.step;

import java.util.Locale;

/** What {@link StepLoop} must know of a step. Two steps are equal if they ask Proxmox for the same thing. */
public interface GuestStep {
    /** True if the guest must be read again after this step, and the steps that follow it planned anew. */
    default boolean needsReplan() {
        return false;
    }

    /** True if the step may leave no trace in the configuration, so that a later plan may name it again. */
    default boolean runsOnce() {
        return false;
    }

    /** Names the step in the error for one that never takes effect. */
    default String describe() {
        return getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }

    /** The gate is asked about these before the plan's first step, and again before this one. */
    default FreedVolumes frees() {
        return FreedVolumes.NONE;
    }
}
