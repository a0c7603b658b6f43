package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.guest.apply.StepRequests;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.step.VmRequests;

/** Adds to the requests of any guest those that free a seed disk. */
final class VmStepRequests extends StepRequests<LiveVm> implements VmRequests {
    VmStepRequests(VmOperation operation, boolean isNew) {
        super(operation, isNew);
    }

    @Override
    public ApiRequest clearSeedDisks(ApiRequest request) {
        return operation.gate().clearSeedDisks(request);
    }
}
