package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.LiveVm;

/** Sets the password of Proxmox's own cloud-init drive. A create request would store it unhashed, so it is a step apart. */
public record SetPassword(String password) implements Step {
    @Override
    public LiveVm run(LiveVm vm, VmApi api) {
        return Write.of(BuiltinSettings.PASSWORD.key(), password).run(vm, api);
    }

    @Override
    public void needs(StepNeeds out) {
        out.write(Write.of(BuiltinSettings.PASSWORD.key(), ""));
    }

    @Override
    public boolean needsReplan() {
        return true;
    }

    @Override
    public boolean runsOnce() {
        return true;
    }

    @Override
    public String toString() {
        return "SetPassword[not shown]";
    }
}
