package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.guest.step.GuestStep;
import dev.pulumiproxmox.vm.config.LiveVm;

/**
 * One thing to ask of Proxmox. A step says how it runs, what it needs, what it frees and which outputs it makes unknown.
 * It reaches the cluster only through the {@link VmApi} that it is given, so a diff can hold steps and stay offline.
 */
public interface Step extends GuestStep {
    /** Returns the VM with whatever a new read of its configuration would not tell, and with no digest if it was written to. */
    LiveVm run(LiveVm vm, VmApi api);

    void needs(StepNeeds out);

    /** Adds the outputs whose value after this step a preview cannot know. */
    default void makesUnknown(UnknownOutputs out) {}
}
