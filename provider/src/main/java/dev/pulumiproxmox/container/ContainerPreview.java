package dev.pulumiproxmox.container;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.container.apply.ContainerOperation;
import dev.pulumiproxmox.container.args.ContainerArgs;
import dev.pulumiproxmox.container.config.ContainerSettings;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.create.ContainerCreatePlan;
import dev.pulumiproxmox.container.plan.ContainerFacts;
import dev.pulumiproxmox.container.plan.ContainerPlan;
import dev.pulumiproxmox.container.plan.ContainerPlanner;
import dev.pulumiproxmox.container.plan.DesiredContainer;
import dev.pulumiproxmox.container.preflight.ContainerCloneLimits;
import dev.pulumiproxmox.container.preflight.ContainerLimits;
import dev.pulumiproxmox.container.preflight.ContainerPrivileges;
import dev.pulumiproxmox.container.state.ContainerState;
import dev.pulumiproxmox.container.step.MakeTemplate;
import dev.pulumiproxmox.guest.UpdateChecks;
import dev.pulumiproxmox.guest.apply.OwnGuest;
import dev.pulumiproxmox.guest.args.CloneFrom;
import dev.pulumiproxmox.guest.create.CloneSources;
import dev.pulumiproxmox.guest.create.CreateChecks;
import dev.pulumiproxmox.guest.create.CreatedInRun;
import dev.pulumiproxmox.guest.create.Placement;
import dev.pulumiproxmox.guest.create.Predecessors;
import dev.pulumiproxmox.guest.create.Replacement;
import dev.pulumiproxmox.guest.preflight.AttachedVolumes;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks the cluster, in a preview, what a create, a replacement or an update would run into. */
record ContainerPreview(
        ContainerOperation operation,
        CreatedInRun<ContainerCreatePlan> createdInRun,
        Predecessors<ContainerState> predecessors) {
    private static final PropertyPath CLONE_FROM = PropertyPath.of("cloneFrom");

    void checkCreate(Props<ContainerArgs> inputs) {
        Call call = operation.call();
        Preflight preflight = operation.connection().preflight(call).orElse(null);
        Predecessors.Predecessor<ContainerState> old = predecessors.of(call).orElse(null);
        if (old != null) new Replacement<>(operation, old.state(), inputs).preview(preflight);
        if (preflight != null) checkCreate(preflight, inputs, old);
        operation.memory().planVm(inputs.value().vmId(), null);
        if (preflight != null) preflight.report(call);
    }

    /** The checks of a preview, in the run that is about to destroy the old container. They cannot be turned off. */
    void checkSuccessor(ContainerState old, Props<ContainerArgs> inputs) {
        Preflight preflight = operation.newPreflight();
        new Replacement<>(operation, old, inputs).check(preflight.problems());
        checkCreate(preflight, inputs, new Predecessors.Predecessor<>(old, true));
        preflight.report(operation.call());
    }

    private void checkCreate(
            Preflight preflight, Props<ContainerArgs> inputs, Predecessors.@Nullable Predecessor<ContainerState> old) {
        CloneFrom cloneFrom = inputs.value().cloneFrom();
        LiveContainer source = new CloneSources<>(operation, createdInRun).findInPreview(preflight, inputs, cloneFrom);
        ContainerCreatePlan createPlan =
                ContainerCreatePlan.place(operation, Placement.withUsableNode(preflight, inputs), source, null);
        if (source == null && cloneFrom != null && !inputs.isUnknown(CLONE_FROM)) {
            createdInRun.planned(cloneFrom).ifPresent(planned -> checkPlannedSource(preflight, cloneFrom, planned));
        }
        createdInRun.plan(createPlan);
        createPlan.checkCluster(preflight);
        createPlan.checkPrivileges(preflight);
        CreateChecks<LiveContainer> checks = new CreateChecks<>(operation, predecessors, old, preflight, createPlan);
        checks.check();
        new AttachedVolumes(preflight, createPlan.desired(), createPlan.start(), createPlan.plan())
                .notePlanned(operation.call().name());
        preflight.problems().addAll(checks.checkWriters(createPlan.start()));
        // Without the clone source, the plan stands on the defaults, and its own problems may be none.
        if (source != null || !inputs.has(CLONE_FROM))
            preflight.problems().addAll(CloneSources.certainIn(preflight, source, createPlan.problems()));
        if (checks.goneId() == 0) {
            createPlan
                    .clashes(operation, checks.oldId())
                    .forEach(clash -> preflight.problems().warning(clash.path(), clash.cause(), clash.fix()));
        }
    }

    private static void checkPlannedSource(Preflight preflight, CloneFrom cloneFrom, ContainerCreatePlan source) {
        if (Stream.of("template", "started")
                .map(PropertyPath::of)
                .anyMatch(source.desired().inputs()::isUnknown)) return;
        if (!cloneFrom.isFull() && !source.plan().has(MakeTemplate.class)) {
            preflight
                    .problems()
                    .error(
                            CLONE_FROM.child("full"),
                            source.name() + " will be no template, and only a template has linked clones",
                            "Remove full: false");
        }
        new ContainerCloneLimits(preflight, cloneFrom)
                .check(
                        source.name(),
                        source.route().node(),
                        source.plan().result(),
                        source.plan().starts());
    }

    /** Reports the problems, and returns the plan. Without a preflight it plans against the container as state remembers it. */
    ContainerPlan checkUpdate(Edit<ContainerArgs, ContainerState> edit) {
        Call call = operation.call();
        Preflight preflight = operation.connection().preflight(call).orElse(null);
        ContainerState state = edit.old().outputs().value();
        LiveContainer container = preflight == null ? state.recall() : new OwnGuest<>(operation, state).require();
        DesiredContainer desired = DesiredContainer.ofEdit(call.urn(), edit, container);
        if (preflight == null) {
            ContainerPlan plan = ContainerPlanner.plan(desired, container, ContainerFacts.OFFLINE);
            call.report(plan.copyProblems());
            return plan;
        }
        ContainerPlan plan = ContainerPlanner.plan(desired, container, operation.facts(desired, container));
        preflight
                .problems()
                .addAll(UpdateChecks.of(
                        operation,
                        predecessors,
                        desired,
                        container,
                        plan,
                        slot -> ContainerSettings.waits(slot, container.current(), plan.result())));
        new AttachedVolumes(preflight, desired, container, plan).notePlanned(call.name());
        new ContainerLimits(preflight, desired, container, plan).check();
        new ContainerPrivileges(preflight, desired, container).toRun(plan);
        preflight.report(call);
        return plan;
    }
}
