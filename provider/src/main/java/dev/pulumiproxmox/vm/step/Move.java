package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.guest.step.FreedVolumes;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.vm.config.LiveVm;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Moves a disk to another storage, and frees the volume that it leaves.
 *
 * @param property the one that asks for the move
 */
public record Move(String slot, String storage, @Nullable String format, PropertyPath property) implements Step {
    @Override
    public LiveVm run(LiveVm vm, VmApi api) {
        ApiRequest request = ApiRequest.post(
                        "move " + slot + " of VM " + vm.id() + " to " + storage, vm.path("move_disk"))
                .with(Map.of("disk", slot, "storage", storage, "delete", true))
                .with("format", format)
                .with(vm.digestParameter());
        api.requests().sendHeavy(vm.node(), api.requests().clear(request, vm, frees()));
        return vm.withoutDigest();
    }

    @Override
    public void needs(StepNeeds out) {
        out.diskSpace(storage);
    }

    @Override
    public FreedVolumes frees() {
        return new FreedVolumes(slot::equals, false, property, "given another storage");
    }

    @Override
    public void makesUnknown(UnknownOutputs out) {
        out.movedVolume(slot);
    }

    @Override
    public boolean needsReplan() {
        return true;
    }
}
