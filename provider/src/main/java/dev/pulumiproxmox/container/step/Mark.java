package dev.pulumiproxmox.container.step;

import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.guest.config.Marker;

/** Puts a marker in the description, in place of any that is there. */
public record Mark(Marker marker) implements ContainerStep {
    @Override
    public LiveContainer run(LiveContainer container, ContainerApi api) {
        return Configure.of("description", container.config().get("description"))
                .run(container.with(Marker.KEY, marker.line()), api);
    }

    @Override
    public void needs(ContainerNeeds out) {
        out.privilege("VM.Config.Options");
    }
}
