package dev.pulumiproxmox.vm.create;

import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.create.CloneRoute;
import dev.pulumiproxmox.guest.create.GuestCreatePlan;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.vm.apply.ClusterFactsReader;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.OptionSyntax;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.plan.Baselines;
import dev.pulumiproxmox.vm.plan.ClusterFacts;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.plan.Planner;
import dev.pulumiproxmox.vm.preflight.PlannedVm;
import dev.pulumiproxmox.vm.seed.SeedPlanner;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The whole plan for a VM that does not exist yet.
 *
 * @param start the VM as it will be when Proxmox has made it
 */
public record CreatePlan(CloneRoute<LiveVm> route, DesiredState desired, LiveVm start, Plan plan)
        implements GuestCreatePlan {
    public static String nameOf(DesiredState.Identity identity, VmArgs args) {
        return GuestCreatePlan.nameOf(GuestKind.VM, args.name(), identity.name());
    }

    @Override
    public String name() {
        return nameOf(desired.identity(), desired.args());
    }

    @Override
    public String createdOn() {
        return route.createdOn();
    }

    @Override
    public @Nullable LiveVm source() {
        return route.source();
    }

    public PlannedVm planned() {
        return new PlannedVm(desired, start, plan);
    }

    /** A VM that is not a clone, planned without the cluster. */
    public static Plan offline(DesiredState.Identity identity, Props<VmArgs> inputs) {
        VmConfig defaults = Baselines.defaults(inputs);
        DesiredState desired = DesiredState.beforeCreate(identity, inputs, defaults, "");
        return Planner.plan(
                desired, LiveVm.stopped(0, "", defaults), ClusterFacts.offline(desired.memory()), SeedPlanner::new);
    }

    /** @param source null for a VM that is not a clone, and in a preview for one whose source is yet to be made */
    static CreatePlan on(
            String node,
            Cluster cluster,
            CallContext context,
            DesiredState.Identity identity,
            Props<VmArgs> inputs,
            @Nullable LiveVm source) {
        VmConfig baseline = source == null ? Baselines.defaults(inputs) : Baselines.of(source.config());
        DesiredState desired = DesiredState.beforeCreate(identity, inputs, baseline, node);
        String name = nameOf(identity, desired.args());
        boolean linked = source != null
                && !Objects.requireNonNull(desired.args().cloneFrom()).isFull();
        CloneRoute<LiveVm> route = source == null
                ? CloneRoute.direct(node)
                : CloneRoute.ofClone(
                        source,
                        node,
                        desired,
                        cluster.storages(source.node()).get(context),
                        cluster.storages(node).get(context));
        LiveVm start = source == null
                ? LiveVm.stopped(0, node, baseline.with("name", name))
                : expectedClone(route, name, linked);
        // Both a create and a clone put the VM in its pool.
        start = start.with(GuestConfig.POOL, desired.args().pool());
        Plan plan = Planner.plan(
                desired, start, ClusterFactsReader.load(cluster, context, desired, start), SeedPlanner::new);
        return new CreatePlan(route, desired, start, plan);
    }

    /** The clone as it will be when it is made, under its source's id. */
    private static LiveVm expectedClone(CloneRoute<LiveVm> route, String name, boolean linked) {
        LiveVm original = Objects.requireNonNull(route.source());
        String storage = route.storage();
        VmConfig config = Baselines.copied(original.config()).with("name", name);
        for (Drive drive : config.drives()) {
            if (drive.travels()) {
                String volume = drive.isBuiltinSeed() ? "cloudinit" : drive.slot();
                String base = linked && !drive.isCdrom() && !drive.slot().equals("tpmstate0")
                        ? "base-" + original.id() + "-disk/"
                        : "";
                Map<String, String> options = config.options(drive.slot());
                options.put(
                        "file",
                        Objects.requireNonNullElse(storage, drive.storage().orElseThrow()) + ":" + base + "vm-"
                                + original.id() + "-" + volume
                                + (storage == null && drive.file().endsWith(".qcow2") ? ".qcow2" : ""));
                config = config.with(drive.slot(), OptionSyntax.print(drive.slot(), options));
            }
        }
        return LiveVm.stopped(original.id(), route.createdOn(), config);
    }
}
