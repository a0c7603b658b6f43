package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.vm.config.LiveVm;

/** Changes a VM's power state, and returns once that has happened. */
public interface VmPower {
    /** Unless {@code awaitHa} is set, it does not wait for a request that is only handed to HA. */
    void start(LiveVm vm, boolean awaitHa);

    void stop(LiveVm vm);

    void reboot(LiveVm vm);
}
