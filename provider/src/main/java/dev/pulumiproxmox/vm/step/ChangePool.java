package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import org.jspecify.annotations.Nullable;

/** Puts the VM in a pool, or takes it out of one. Null stands for no pool. */
public record ChangePool(@Nullable String from, @Nullable String to) implements Step {
    @Override
    public LiveVm run(LiveVm vm, VmApi api) {
        ApiRequest request = ApiRequest.put(
                        to == null ? "take VM " + vm.id() + " out of its pool" : "put VM " + vm.id() + " in pool " + to,
                        ApiPath.of("pools"))
                .with("poolid", to == null ? from : to)
                .with("vms", vm.id())
                .with(to == null ? "delete" : "allow-move", true);
        try {
            api.requests().send(request);
        } catch (PveException.Refused refused) {
            if (!refused.says(to == null ? "is not a pool member" : "is already a pool member")) throw refused;
        }
        return vm.with(VmConfig.POOL, to);
    }

    @Override
    public void needs(StepNeeds out) {
        out.privilege("VM.Allocate");
        if (from != null) out.leavePool(from);
        if (to != null) out.joinPool(to);
    }
}
