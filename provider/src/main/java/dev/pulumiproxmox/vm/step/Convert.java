package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.guest.step.FreedVolumes;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Slots;
import org.jspecify.annotations.Nullable;

/**
 * Turns the VM into a template, which renames its disks to base images.
 *
 * @param slot the one disk to convert of a VM that is a template already; null for the whole VM
 */
public record Convert(@Nullable String slot) implements Step {
    public Convert() {
        this(null);
    }

    @Override
    public LiveVm run(LiveVm vm, VmApi api) {
        ApiRequest request = ApiRequest.post("turn VM " + vm.id() + " into a template", vm.path("template"))
                .with("disk", slot);
        api.requests().send(api.requests().clear(request, vm, frees()));
        return vm.withoutDigest();
    }

    @Override
    public void needs(StepNeeds out) {
        out.privilege("VM.Allocate");
    }

    @Override
    public FreedVolumes frees() {
        return new FreedVolumes(
                slot == null ? Slots::isDrive : slot::equals, false, PropertyPath.of("template"), "made a template");
    }

    @Override
    public void makesUnknown(UnknownOutputs out) {
        out.allVolumes();
    }

    @Override
    public boolean runsOnce() {
        return slot != null;
    }
}
