package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.vm.config.LiveVm;

/** Shuts the VM down. */
public record Stop() implements Step {
    @Override
    public LiveVm run(LiveVm vm, VmApi api) {
        api.power().stop(vm);
        return vm.withRunning(false).withoutDigest();
    }

    @Override
    public void needs(StepNeeds out) {
        out.privilege("VM.PowerMgmt");
    }

    @Override
    public boolean needsReplan() {
        return true;
    }
}
