package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.vm.config.LiveVm;

/** Sends a key again that a failed write has left pending, since only a write makes Proxmox apply pending changes. */
public record Flush(String key) implements Step {
    @Override
    public LiveVm run(LiveVm vm, VmApi api) {
        return Write.of(key, vm.config().get(key)).run(vm, api);
    }

    @Override
    public void needs(StepNeeds out) {
        // The write that left the key pending had all that this one needs.
    }

    @Override
    public boolean needsReplan() {
        return true;
    }

    @Override
    public boolean runsOnce() {
        return true;
    }
}
