package dev.pulumiproxmox.vm.birth;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.Watch;
import dev.pulumiproxmox.vm.apply.Sites;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Marker;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.plan.Goal;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.plan.Planner;
import dev.pulumiproxmox.vm.plan.Site;
import dev.pulumiproxmox.vm.preflight.PlannedVm;
import java.text.Normalizer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A VM that is planned to the last step but does not exist yet.
 *
 * @param start the VM as it will be when Proxmox has made it
 */
public record Conception(Route route, Goal goal, LiveVm start, Plan plan) {
    /** The logical name made DNS-safe, unless the program gives one. */
    public static String nameOf(Goal.Identity identity, VmArgs args) {
        String plain = Normalizer.normalize(identity.name(), Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^A-Za-z0-9]+", "-");
        String safe = plain.substring(0, Math.min(plain.length(), 63)).replaceAll("^-|-$", "");
        return Objects.requireNonNullElse(args.name(), safe.isEmpty() ? "vm" : safe);
    }

    public PlannedVm planned() {
        return new PlannedVm(goal, start, plan);
    }

    /** A VM that is not a clone, planned without the cluster. */
    public static Plan offline(Goal.Identity identity, Props<VmArgs> inputs) {
        VmConfig defaults = Baselines.defaults(inputs);
        Goal goal = Goal.beforeBirth(identity, inputs, defaults, "");
        return Planner.plan(goal, LiveVm.stopped(0, "", defaults), Site.offline(goal.memory()));
    }

    /** @param source null for a VM that is not a clone, and in a preview for one whose source is yet to be made */
    static Conception on(
            String node,
            Cluster cluster,
            Watch watch,
            Goal.Identity identity,
            Props<VmArgs> inputs,
            @Nullable LiveVm source) {
        VmConfig baseline = source == null ? Baselines.defaults(inputs) : Baselines.of(source.config());
        Goal goal = Goal.beforeBirth(identity, inputs, baseline, node);
        String name = nameOf(identity, goal.args());
        boolean linked = source != null
                && !Objects.requireNonNull(goal.args().cloneFrom()).isFull();
        Route route = source == null
                ? Route.direct(node)
                : Route.ofClone(
                        source,
                        node,
                        goal,
                        cluster.storages(source.node()).get(watch),
                        cluster.storages(node).get(watch));
        LiveVm start = source == null
                ? LiveVm.stopped(0, node, baseline.with("name", name))
                : route.foreseeClone(name, linked);
        // Both a create and a clone put the VM in its pool.
        start = start.with(VmConfig.POOL, goal.args().pool());
        Plan plan = Planner.plan(goal, start, Sites.load(cluster, watch, goal, start));
        if (linked && source != null && !source.config().isTemplate()) {
            plan.problems()
                    .error(
                            PropertyPath.of("cloneFrom", "full"),
                            "VM " + source.id() + " is no template, and only a template has linked clones",
                            "Remove full: false");
        }
        if (!Marker.fitsAfter(plan.result().get("description"))) {
            plan.problems()
                    .error(
                            PropertyPath.of("description"),
                            "a new VM's description can have %d characters at most"
                                    .formatted(Marker.LONGEST_DESCRIPTION),
                            "Declare a shorter one");
        }
        return new Conception(route, goal, start, plan);
    }
}
