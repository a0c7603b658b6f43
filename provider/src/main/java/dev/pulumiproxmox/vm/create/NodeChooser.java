package dev.pulumiproxmox.vm.create;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.guest.create.Placement;
import dev.pulumiproxmox.guest.preflight.AttachedVolumes;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.vm.apply.VmOperation;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.HostDevices;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.preflight.NodeSize;
import dev.pulumiproxmox.vm.preflight.PlanChecks;
import dev.pulumiproxmox.vm.preflight.Privileges;
import dev.pulumiproxmox.vm.preflight.Requirements;
import org.jspecify.annotations.Nullable;

/** Tells {@link Placement} what a VM needs of a node. */
public record NodeChooser(VmOperation operation) {
    /** Chooses the node, and plans the VM on it. {@code present} is where an earlier run has left the VM. */
    public CreatePlan planCreate(
            DesiredState.Identity identity, Props<VmArgs> inputs, @Nullable LiveVm source, @Nullable String present) {
        return new Placement<>(
                        operation,
                        node -> CreatePlan.on(node, operation.cluster(), operation.context(), identity, inputs, source),
                        this::obstacles)
                .choose(inputs.value().node(), source, source != null && isBound(source), present);
    }

    private int obstacles(CreatePlan createPlan) {
        Preflight preflight = operation.newPreflight();
        Requirements needs = new Requirements(preflight, createPlan.desired(), createPlan.start(), createPlan.plan());
        needs.storages();
        needs.files();
        needs.bridges(true);
        new AttachedVolumes(preflight, createPlan.desired(), createPlan.start(), createPlan.plan()).checkForPlacement();
        Privileges privileges = new Privileges(preflight, createPlan.desired(), createPlan.start());
        privileges.toCreate(createPlan.route().source());
        privileges.toRun(createPlan.plan());
        PlanChecks.run(preflight, createPlan.planned());
        // For a VM that stays stopped that is only a warning, yet a node that could start it is the better one.
        boolean tooSmall = new NodeSize(preflight, createPlan.planned()).isExceeded();
        return preflight.obstacles()
                + (tooSmall ? 1 : 0)
                + createPlan.problems().errors().size();
    }

    /** A host's own device means something else, or nothing, on another node. */
    private static boolean isBound(LiveVm source) {
        VmConfig config = source.config();
        return config.keys().stream().anyMatch(key -> HostDevices.isRaw(key, config.options(key)));
    }
}
