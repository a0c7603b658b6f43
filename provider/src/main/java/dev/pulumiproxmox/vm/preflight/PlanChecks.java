package dev.pulumiproxmox.vm.preflight;

import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.guest.preflight.TagRights;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import java.util.stream.Stream;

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

    /** It also waits for a pool or a bridge that this run is still making. */
    public static Problems beforeFirstStep(Preflight preflight, PlannedVm planned) {
        planned.plan().needs().joinedPools().forEach(pool -> preflight.pool(PropertyPath.of("pool"), pool));
        VmConfig config = planned.plan().result();
        config.keys().stream()
                .filter(Slots::isNic)
                .flatMap(slot -> Stream.ofNullable(config.get(new Address(slot, "bridge"))))
                .forEach(bridge -> preflight.awaitIfDeclared(ObjectName.bridge(planned.node(), bridge)));
        run(preflight, planned);
        return preflight.problems();
    }
}
