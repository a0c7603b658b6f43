package dev.pulumiproxmox.container.step;

import dev.pulumiproxmox.container.config.LiveContainer;

/**
 * Starts the container, which applies its pending changes.
 *
 * @param awaitHa whether to wait also when the request is only handed to HA
 */
public record StartContainer(boolean awaitHa) implements ContainerStep {
    @Override
    public LiveContainer run(LiveContainer container, ContainerApi api) {
        api.power().start(container, awaitHa);
        return container.withRunning(true).withoutDigest();
    }

    @Override
    public void needs(ContainerNeeds out) {
        out.privilege("VM.PowerMgmt");
    }

    @Override
    public boolean runsOnce() {
        return true;
    }
}
