package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.vm.config.LiveVm;

/**
 * Starts the VM.
 *
 * @param awaitHa whether to wait also when the request is only handed to HA
 */
public record Start(boolean awaitHa) implements Step {
    @Override
    public LiveVm run(LiveVm vm, VmApi api) {
        api.power().start(vm, awaitHa);
        return vm.withRunning(true).withoutDigest();
    }

    @Override
    public void needs(StepNeeds out) {
        out.privilege("VM.PowerMgmt");
    }

    @Override
    public boolean runsOnce() {
        return true;
    }
}
