package dev.pulumiproxmox.container.step;

import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.guest.step.PoolChange;
import org.jspecify.annotations.Nullable;

/** Puts the container in a pool, or takes it out of one. Null stands for no pool. */
public record SetPool(@Nullable String from, @Nullable String to) implements ContainerStep {
    @Override
    public LiveContainer run(LiveContainer container, ContainerApi api) {
        return PoolChange.run(container, from, to, api.requests()::send);
    }

    @Override
    public void needs(ContainerNeeds out) {
        out.privilege("VM.Allocate");
        if (from != null) out.pool(from);
        if (to != null) out.pool(to);
    }
}
