package dev.pulumiproxmox.container.plan;

import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.step.ContainerStep;
import dev.pulumiproxmox.container.step.ShutDown;
import dev.pulumiproxmox.container.step.StartContainer;
import dev.pulumiproxmox.guest.plan.GuestPlan;
import dev.pulumiproxmox.protocol.model.Problem;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import java.util.List;
import java.util.Set;

/** The steps that bring a container to its desired state. */
public record ContainerPlan(
        List<ContainerStep> steps,
        Set<PropertyPath> changes,
        List<Problem> errors,
        List<Problem> warnings,
        ContainerConfig result)
        implements GuestPlan {
    @Override
    public boolean starts() {
        return has(StartContainer.class) && !has(ShutDown.class);
    }

    @Override
    public boolean stops() {
        return has(ShutDown.class) && !has(StartContainer.class);
    }

    @Override
    public boolean reboots() {
        return has(ShutDown.class) && has(StartContainer.class);
    }
}
