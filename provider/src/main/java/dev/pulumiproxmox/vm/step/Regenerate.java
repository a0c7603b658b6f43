package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.vm.config.LiveVm;

/** Rebuilds Proxmox's own cloud-init drive, which it otherwise does only at a start. */
public record Regenerate() implements Step {
    @Override
    public LiveVm run(LiveVm vm, VmApi api) {
        send(vm, api.requests());
        return vm.withoutDigest();
    }

    static void send(LiveVm vm, VmRequests requests) {
        Tray.send(requests, ApiRequest.put("rebuild the cloud-init drive of VM " + vm.id(), vm.path("cloudinit")));
    }

    @Override
    public void needs(StepNeeds out) {
        out.privilege("VM.Config.Cloudinit");
    }

    @Override
    public boolean runsOnce() {
        return true;
    }
}
