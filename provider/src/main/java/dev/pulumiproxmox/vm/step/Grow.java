package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.vm.config.LiveVm;
import java.util.Map;

/**
 * Grows a disk. It runs once, because Proxmox does not record a size that the volume already has.
 *
 * @param pending whether the slot has pending options, which must then be sent again to show the new size
 */
public record Grow(String slot, String storage, DiskSize size, boolean pending) implements Step {
    @Override
    public LiveVm run(LiveVm vm, VmApi api) {
        api.requests()
                .send(ApiRequest.put("grow " + slot + " of VM " + vm.id() + " to " + size, vm.path("resize"))
                        .with(Map.of("disk", slot, "size", size))
                        .with(vm.digestParameter()));
        return vm.withoutDigest();
    }

    @Override
    public void needs(StepNeeds out) {
        out.diskSpace(storage);
    }

    @Override
    public void makesUnknown(UnknownOutputs out) {
        out.property(PropertyPath.of("disks", slot, "size"));
    }

    @Override
    public boolean needsReplan() {
        return pending;
    }

    @Override
    public boolean runsOnce() {
        return true;
    }
}
