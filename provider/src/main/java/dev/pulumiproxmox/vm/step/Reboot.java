package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.vm.config.LiveVm;

/** Reboots the VM, which applies its pending changes. */
public record Reboot() implements Step {
    @Override
    public LiveVm run(LiveVm vm, VmApi api) {
        LiveVm marked = api.tracked().markReboot();
        api.power().reboot(marked);
        return marked.withoutDigest();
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
