package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.cloudinit.GuestSettings;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.state.EditMemory;

/**
 * Gives a running guest its new keys and password, through its agent.
 *
 * @param sent what to remember if the guest takes them
 */
public record SendLogin(String script, EditMemory sent) implements Step {
    /** Whether the property needs no reboot once the guest has taken the login. */
    public static boolean applies(PropertyPath path) {
        return GuestSettings.LOGIN.stream()
                .map(BuiltinSettings.CLOUD_INIT::child)
                .anyMatch(path::equals);
    }

    @Override
    public LiveVm run(LiveVm vm, VmApi api) {
        api.tracked().sendLogin(script, sent);
        return vm;
    }

    @Override
    public void needs(StepNeeds out) {
        out.scriptInGuest();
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
        return "SendLogin[not shown]";
    }
}
