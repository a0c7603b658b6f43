package dev.pulumiproxmox.vm.create;

import dev.pulumiproxmox.guest.create.GuestCreation;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.vm.apply.VmOperation;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;

/** The request that creates or clones a VM. */
final class CreateRequest extends GuestCreation<LiveVm> {
    private final CreatePlan createPlan;

    CreateRequest(VmOperation operation, CreatePlan createPlan) {
        super(operation, createPlan);
        this.createPlan = createPlan;
    }

    @Override
    protected ApiRequest createRequest(int id) {
        return ApiRequest.post("create VM " + id, ApiPath.node(createPlan.createdOn(), "qemu"))
                .with(InitialConfig.of(createPlan.plan()).values());
    }

    @Override
    protected ApiRequest completeClone(ApiRequest request) {
        return request.with("storage", createPlan.route().storage());
    }

    /** Its marker stands for the UUID that we could not read. */
    @Override
    protected LiveVm expected(int id) {
        String boot = createPlan.source() == null ? InitialConfig.bootOrder(InitialConfig.of(createPlan.plan())) : null;
        return LiveVm.stopped(id, createPlan.createdOn(), VmConfig.EMPTY.with("boot", boot));
    }
}
