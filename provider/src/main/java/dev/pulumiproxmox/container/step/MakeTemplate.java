package dev.pulumiproxmox.container.step;

import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.config.MountPoint;
import dev.pulumiproxmox.guest.step.FreedVolumes;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiRequest;

/** Turns the container into a template, which renames its volumes to base images. */
public record MakeTemplate() implements ContainerStep {
    @Override
    public LiveContainer run(LiveContainer container, ContainerApi api) {
        ApiRequest request =
                ApiRequest.post("turn " + container.title() + " into a template", container.path("template"));
        api.requests().send(api.requests().clear(request, container, frees()));
        // Proxmox answers while its task still runs, and does not name that task.
        LiveContainer converted = api.afterTasks(container);
        if (!converted.config().isTemplate()) {
            throw new UserError("%s did not become a template. The task log of node %s tells why."
                    .formatted(container.capitalTitle(), container.node()));
        }
        return converted;
    }

    @Override
    public void needs(ContainerNeeds out) {
        out.privilege("VM.Allocate");
    }

    @Override
    public FreedVolumes frees() {
        return new FreedVolumes(MountPoint::isSlot, false, PropertyPath.of("template"), "made a template");
    }
}
