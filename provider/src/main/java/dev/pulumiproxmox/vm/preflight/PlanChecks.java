package dev.pulumiproxmox.vm.preflight;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.config.RunMemory;
import dev.pulumiproxmox.guest.preflight.TagRights;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;

/**
 * What Proxmox would refuse only half way through a plan. A preview asks, and so does an update before its first step.
 * A check sends a request only for a plan that has the step which it is about.
 */
public final class PlanChecks {
    private PlanChecks() {}

    public static void run(Preflight preflight, PlannedVm planned) {
        new NodeSize(preflight, planned).check();
        new StartMedia(preflight, planned).check();

        new SnapshotLimits(preflight, planned).check();
        new LiveCopies(preflight).checkMoves(planned.desired(), planned.vm(), planned.plan());
        new TemplateLimits(preflight, planned).check();
        new MappedDevices(preflight, planned).check();
        new TagRights(preflight).check(planned.desired(), planned.vm(), planned.plan());
        LocalDevices.check(preflight.problems(), planned);
    }

    /** Outside a preview, what the run has made is there already. */
    public static Problems beforeFirstStep(Cluster cluster, CallContext context, PlannedVm planned) {
        Preflight preflight = new Preflight(cluster, context, new RunMemory());
        run(preflight, planned);
        return preflight.problems();
    }
}
