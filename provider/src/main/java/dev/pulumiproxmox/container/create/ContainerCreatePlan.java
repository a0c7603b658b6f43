package dev.pulumiproxmox.container.create;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.container.apply.ContainerOperation;
import dev.pulumiproxmox.container.args.ContainerArgs;
import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.config.MountPoint;
import dev.pulumiproxmox.container.plan.ContainerPlan;
import dev.pulumiproxmox.container.plan.ContainerPlanner;
import dev.pulumiproxmox.container.plan.DesiredContainer;
import dev.pulumiproxmox.container.preflight.ContainerCloneLimits;
import dev.pulumiproxmox.container.preflight.ContainerLimits;
import dev.pulumiproxmox.container.preflight.ContainerPrivileges;
import dev.pulumiproxmox.container.state.ContainerProof;
import dev.pulumiproxmox.guest.args.CloneFrom;
import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.create.CloneRoute;
import dev.pulumiproxmox.guest.create.GuestCreatePlan;
import dev.pulumiproxmox.guest.create.Namesakes;
import dev.pulumiproxmox.guest.create.Placement;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.guest.preflight.AttachedVolumes;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.Problem;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.settings.Address;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The whole plan for a container that does not exist yet.
 *
 * @param start the container as it will be when Proxmox has made it, without what the program declares
 */
public record ContainerCreatePlan(
        String name, CloneRoute<LiveContainer> route, DesiredContainer desired, LiveContainer start, ContainerPlan plan)
        implements GuestCreatePlan {
    /** What Proxmox gives a container that is not a clone. */
    static final ContainerConfig DEFAULTS = new ContainerConfig(Map.of("memory", "512", "swap", "512"));

    /** Chooses the node, and plans the container on it. {@code present} is where an earlier run has left the container. */
    public static ContainerCreatePlan place(
            ContainerOperation operation,
            Props<ContainerArgs> inputs,
            @Nullable LiveContainer source,
            @Nullable String present) {
        // A device of the host means something else, or nothing, on another node.
        boolean bound = source != null
                && source.config().keys().stream()
                        .anyMatch(key -> Address.familyOf(key).equals("dev"));
        return new Placement<>(
                        operation,
                        node -> on(node, operation, inputs, source),
                        (ContainerCreatePlan plan) -> plan.obstacles(operation.newPreflight()))
                .choose(inputs.value().node(), source, bound, present);
    }

    public static String nameOf(ContainerArgs args, Call call) {
        return GuestCreatePlan.nameOf(GuestKind.CONTAINER, args.hostname(), call.name());
    }

    private static ContainerCreatePlan on(
            String node, ContainerOperation operation, Props<ContainerArgs> inputs, @Nullable LiveContainer source) {
        ContainerArgs args = inputs.value();
        String name = nameOf(args, operation.call());
        ContainerConfig baseline = source != null
                ? source.config().copied()
                : DEFAULTS.with("unprivileged", Boolean.FALSE.equals(args.unprivileged()) ? null : "1");
        DesiredContainer desired = DesiredContainer.ofCreate(
                operation.call().urn(), Stage.NOT_CREATED, inputs, baseline, ContainerProof.meeting(baseline), node);
        Function<String, Map<String, Listed.Storage>> storages =
                on -> operation.cluster().storages(on).get(operation.context());
        CloneRoute<LiveContainer> route = source == null
                ? CloneRoute.direct(node)
                : CloneRoute.ofClone(source, node, desired, storages.apply(source.node()), storages.apply(node));
        ContainerConfig config = source == null
                ? baseline
                : expectedClone(source, route.storage(), Objects.requireNonNull(args.cloneFrom()));
        // Both a create and a clone name the container, and put it in its pool.
        LiveContainer start = LiveContainer.stopped(
                source == null ? 0 : source.id(),
                route.createdOn(),
                config.with("hostname", name).with(GuestConfig.POOL, args.pool()));
        return new ContainerCreatePlan(
                name, route, desired, start, ContainerPlanner.plan(desired, start, operation.facts(desired, start)));
    }

    /** The configuration of the clone, whose volumes stand under its source's id. */
    private static ContainerConfig expectedClone(LiveContainer source, @Nullable String storage, CloneFrom cloneFrom) {
        ContainerConfig config = source.config().copied();
        for (MountPoint mount : config.drives()) {
            if (mount.isOfHost()) continue;
            Map<String, String> options = config.options(mount.slot());
            options.put(
                    "file",
                    "%s:%svm-%d-%s"
                            .formatted(
                                    Objects.requireNonNullElse(
                                            storage, mount.storage().orElseThrow()),
                                    cloneFrom.isFull() ? "" : "base-" + source.id() + "-disk/",
                                    source.id(),
                                    mount.slot()));
            config = config.with(mount.slot(), config.print(mount.slot(), options));
        }
        for (String nic : config.nics()) {
            config = config.with(nic, config.catalog().patch(config, new Address(nic, "hwaddr"), null));
        }
        return config;
    }

    @Override
    public String createdOn() {
        return route.createdOn();
    }

    @Override
    public @Nullable LiveContainer source() {
        return route.source();
    }

    @Override
    public Problems problems() {
        Problems problems = GuestCreatePlan.super.problems();
        if (Stream.of("fileId", "cloneFrom").map(PropertyPath::of).noneMatch(desired.inputs()::has)) {
            problems.error(
                    PropertyPath.of("fileId"),
                    "nothing says what to create the container from",
                    "Give the fileId of an OS template, or cloneFrom");
        }
        return problems;
    }

    /** Adds what the node or the source lacks. */
    public void checkCluster(Preflight preflight) {
        new ContainerLimits(preflight, desired, start, plan).check();
        LiveContainer source = source();
        if (source != null)
            new ContainerCloneLimits(
                            preflight, Objects.requireNonNull(desired.args().cloneFrom()))
                    .check(source);
    }

    /** Adds what the token lacks. */
    public void checkPrivileges(Preflight preflight) {
        ContainerPrivileges privileges = new ContainerPrivileges(preflight, desired, start);
        privileges.toCreate(source());
        privileges.toRun(plan);
    }

    private int obstacles(Preflight preflight) {
        new ContainerLimits(preflight, desired, start, plan).check();
        new AttachedVolumes(preflight, desired, start, plan).checkForPlacement();
        checkPrivileges(preflight);
        return preflight.obstacles() + problems().errors().size();
    }

    /** One problem for each running container that this one may be replacing, and that it could not run beside. */
    public List<Problem> clashes(ContainerOperation operation, int predecessor) {
        ContainerConfig wanted = plan.result();
        if (!plan.starts()
                || (wanted.macAddresses().isEmpty()
                        && wanted.staticAddresses().all().isEmpty())) return List.of();
        return Namesakes.running(operation, name, predecessor)
                .filter(other -> wanted.clashesWith(other.current()))
                .map(other -> new Problem(
                        PropertyPath.of("networks"),
                        "the running " + other.title() + " has the same MAC or static address",
                        Namesakes.fix(GuestKind.CONTAINER)))
                .toList();
    }
}
