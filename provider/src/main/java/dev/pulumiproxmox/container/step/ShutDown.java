package dev.pulumiproxmox.container.step;

import dev.pulumiproxmox.container.config.LiveContainer;

/**
 * Shuts the container down.
 *
 * @param restart whether it is to start again once the changes are made
 */
public record ShutDown(boolean restart) implements ContainerStep {
    @Override
    public LiveContainer run(LiveContainer container, ContainerApi api) {
        if (restart) api.noteRestart();
        api.power().stop(container);
        return container.withRunning(false).withoutDigest();
    }

    @Override
    public void needs(ContainerNeeds out) {
        out.privilege("VM.PowerMgmt");
    }
}
