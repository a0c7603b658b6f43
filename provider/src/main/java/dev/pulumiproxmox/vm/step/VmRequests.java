package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.guest.step.GuestRequests;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.vm.config.LiveVm;

/** Sends the requests of a VM's steps. */
public interface VmRequests extends GuestRequests<LiveVm> {
    /** As {@link #clear}, for a request that frees nothing but the VM's own seed disks. */
    ApiRequest clearSeedDisks(ApiRequest request);
}
