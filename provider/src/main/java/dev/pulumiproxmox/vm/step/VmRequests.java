package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.guest.step.FreedVolumes;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.vm.config.LiveVm;

/** Sends a step's requests. Each returns once the task that it starts, if any, has ended. */
public interface VmRequests {
    void send(ApiRequest request);

    /** For a request that copies disks. A node takes only a few of those at a time. */
    void sendHeavy(String node, ApiRequest request);

    /** Returns the request ready to send, unless the gate refuses that the VM lose those volumes. */
    ApiRequest clear(ApiRequest request, LiveVm vm, FreedVolumes freed);

    /** As {@link #clear}, for a request that frees nothing but the VM's own seed disks. */
    ApiRequest clearSeedDisks(ApiRequest request);

    /** Returns the VM once it is on the target node. */
    LiveVm awaitMigration(LiveVm vm, String target);

    void warn(String text);
}
