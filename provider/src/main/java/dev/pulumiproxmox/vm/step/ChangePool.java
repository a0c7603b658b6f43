package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.guest.step.PoolChange;
import dev.pulumiproxmox.vm.config.LiveVm;
import org.jspecify.annotations.Nullable;

/** Puts the VM in a pool, or takes it out of one. Null stands for no pool. */
public record ChangePool(@Nullable String from, @Nullable String to) implements Step {
    @Override
    public LiveVm run(LiveVm vm, VmApi api) {
        return PoolChange.run(vm, from, to, api.requests()::send);
    }

    @Override
    public void needs(StepNeeds out) {
        out.privilege("VM.Allocate");
        if (from != null) out.leavePool(from);
        if (to != null) out.joinPool(to);
    }
}
