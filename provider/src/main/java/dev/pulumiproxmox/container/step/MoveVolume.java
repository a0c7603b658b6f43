package dev.pulumiproxmox.container.step;

import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.guest.step.FreedVolumes;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.ApiRequest;
import java.util.Map;

/**
 * Moves a volume of a stopped container to another storage, and frees the one that it leaves.
 *
 * @param property the one that asks for the move
 */
public record MoveVolume(String slot, String storage, PropertyPath property) implements ContainerStep {
    @Override
    public LiveContainer run(LiveContainer container, ContainerApi api) {
        ApiRequest request = ApiRequest.post(
                        "move " + slot + " of " + container.title() + " to " + storage, container.path("move_volume"))
                .with(Map.of("volume", slot, "storage", storage, "delete", true))
                .with(container.digestParameter());
        api.requests().sendHeavy(container.node(), api.requests().clear(request, container, frees()));
        return container.withoutDigest();
    }

    @Override
    public void needs(ContainerNeeds out) {
        out.diskSpace(storage);
    }

    @Override
    public FreedVolumes frees() {
        return new FreedVolumes(slot::equals, false, property, "given another storage");
    }
}
