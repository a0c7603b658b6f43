package dev.pulumiproxmox.vm;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Spelling;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Holders;
import dev.pulumiproxmox.vm.apply.ClusterFactsReader;
import dev.pulumiproxmox.vm.apply.ImageSizes;
import dev.pulumiproxmox.vm.apply.LostVolumes;
import dev.pulumiproxmox.vm.apply.SharedDisks;
import dev.pulumiproxmox.vm.apply.VmReader;
import dev.pulumiproxmox.vm.args.CloneFrom;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.create.Clashes;
import dev.pulumiproxmox.vm.create.CreatePlan;
import dev.pulumiproxmox.vm.create.CreatedInRun;
import dev.pulumiproxmox.vm.create.NodeChooser;
import dev.pulumiproxmox.vm.create.Predecessors;
import dev.pulumiproxmox.vm.create.UnfinishedVms;
import dev.pulumiproxmox.vm.plan.ClusterFacts;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.plan.Planner;
import dev.pulumiproxmox.vm.plan.Step;
import dev.pulumiproxmox.vm.preflight.AttachedVolumes;
import dev.pulumiproxmox.vm.preflight.CloneLimits;
import dev.pulumiproxmox.vm.preflight.LiveCopies;
import dev.pulumiproxmox.vm.preflight.PlanChecks;
import dev.pulumiproxmox.vm.preflight.PlannedVm;
import dev.pulumiproxmox.vm.preflight.Privileges;
import dev.pulumiproxmox.vm.preflight.Requirements;
import dev.pulumiproxmox.vm.seed.SeedPlanner;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks the cluster, in a preview, what a create or an update would run into. */
record VmPreview(Connection connection, CreatedInRun createdInRun, Predecessors predecessors) {
    private static final PropertyPath VM_ID = PropertyPath.of("vmId");
    private static final PropertyPath CLONE_FROM = PropertyPath.of("cloneFrom");

    void checkCreate(Props<VmArgs> inputs, Call call) {
        DesiredState.Identity identity = DesiredState.Identity.of(call);
        VmArgs args = inputs.value();
        Preflight preflight = connection.preflight(call).orElse(null);
        Predecessors.Predecessor old = predecessors.of(call).orElse(null);
        if (old != null) {
            checkPredecessor(preflight, old, inputs, call);
        }
        if (preflight != null) {
            checkCreate(preflight, call, inputs, old);
        } else if (!inputs.has(CLONE_FROM)) {
            call.report(CreatePlan.offline(identity, inputs).problems());
        }
        connection.memory().planVm(args.vmId(), CreatePlan.nameOf(identity, args));
        if (preflight != null) {
            preflight.report(call);
        }
    }

    /** The checks of a preview, in the run that is about to destroy the old VM. They cannot be turned off. */
    void checkSuccessor(VmState old, Props<VmArgs> inputs, Call call) {
        Preflight preflight = new Preflight(connection.cluster(), connection.context(call), connection.memory());
        new Replacement(Gate.of(connection, call, preflight.context()), old, inputs).check(preflight.problems());
        checkCreate(preflight, call, inputs, new Predecessors.Predecessor(old, true));
        preflight.report(call);
    }

    private void checkPredecessor(
            @Nullable Preflight preflight, Predecessors.Predecessor old, Props<VmArgs> inputs, Call call) {
        Problems found = new Problems();
        if (preflight == null
                || new Replacement(Gate.of(connection, call, preflight.context()), old.state(), inputs)
                        .check(found)
                        .isPresent()) {
            call.warn(Replacement.describeLoss(old.state(), inputs));
        }
        if (inputs.isUnknown(VM_ID)) {
            // The id may turn out to be the same, and then nothing is replaced.
            found.errors().forEach(problem -> call.warn(problem.message()));
        } else if (preflight != null) {
            preflight.problems().addAll(found);
        }
    }

    private void checkCreate(
            Preflight preflight, Call call, Props<VmArgs> inputs, Predecessors.@Nullable Predecessor old) {
        DesiredState.Identity identity = DesiredState.Identity.of(call);
        int oldId = old == null ? 0 : old.state().vmId();
        int gone = old != null && old.goesFirst() ? oldId : 0;
        VmArgs args = inputs.value();
        NodeChooser placement =
                new NodeChooser(preflight.cluster(), preflight.context(), connection.memory(), createdInRun);
        LiveVm source = source(preflight, placement, inputs);
        boolean guessing = source == null && inputs.has(CLONE_FROM);
        // Without the node, the rest is checked on whichever would do.
        Props<VmArgs> placed = args.node() == null || preflight.node(PropertyPath.of("node"), args.node())
                ? inputs
                : inputs.with(PropertyPath.of("node"), null);
        CreatePlan createPlan = placement.planCreate(identity, placed, source, null);
        Privileges privileges = new Privileges(preflight, createPlan.desired(), createPlan.start());
        privileges.toCreate(source);
        checkSource(preflight, inputs, source);
        if (source != null && source.id() == gone) {
            preflight
                    .problems()
                    .error(
                            CLONE_FROM,
                            "VM " + gone + " would be destroyed before it is cloned",
                            "Name another source, or clone it under another resource's name");
        }
        createdInRun.plan(createPlan);
        if (!inputs.has(VM_ID) && gone == 0) {
            checkFreeId(preflight, CreatePlan.nameOf(identity, args));
        }
        if (source != null && createPlan.route().storage() != null) {
            new LiveCopies(preflight).checkClone(source, createPlan.route().storage());
        }
        if (args.pool() != null) {
            checkPool(preflight, args.pool());
        }
        if (args.vmId() != null
                && gone == 0
                && (old == null || args.vmId() == oldId)
                && preflight.cluster().vms().get(preflight.context()).containsKey(args.vmId())) {
            checkTakenId(preflight, call, args.vmId(), old == null ? CreatePlan.nameOf(identity, args) : null);
        }
        // A preview is not told of the option deleteBeforeReplace, so a clash with what may be the old VM is a warning.
        String name = CreatePlan.nameOf(identity, args);
        new SharedDisks(connection, Gate.of(connection, call, preflight.context()))
                .check(
                        createPlan.desired(),
                        createPlan.start(),
                        createPlan.plan(),
                        hold -> hold.guest().id() == oldId
                                || (old == null && name.equals(hold.name()))
                                || mayLetGo(hold),
                        gone);
        if (gone == 0) {
            new Clashes(new VmReader(preflight.cluster(), preflight.context()), createPlan)
                    .find(oldId)
                    .forEach(clash -> preflight.problems().warning(clash.path(), clash.cause(), clash.fix()));
        }
        checkPlan(preflight, createPlan.desired(), createPlan.start(), createPlan.plan(), guessing);
    }

    /**
     * Under {@code --replace} the engine shows nothing of the old VM, so one of the same name may be it.
     *
     * @param name that of the new VM; null if the id is known to be the old one's
     */
    private void checkTakenId(Preflight preflight, Call call, int id, @Nullable String name) {
        boolean mayMakeWay = name == null
                || predecessors.isChanging(id)
                || new VmReader(preflight.cluster(), preflight.context())
                        .find(id)
                        .filter(vm -> vm.config().has("lock")
                                || name.equals(vm.config().get("name"))
                                || UnfinishedVms.isBegunBy(call, vm))
                        .isPresent();
        if (mayMakeWay) {
            preflight
                    .problems()
                    .warning(
                            VM_ID,
                            "VM " + id
                                    + " exists. The create will fail, unless this run deletes that VM first or resumes it",
                            "To replace that VM, set the option deleteBeforeReplace. If it is not this resource's, choose another id or import it");
        } else {
            preflight
                    .problems()
                    .error(
                            VM_ID,
                            "guest " + id + " already exists, under another name",
                            "Choose another id or import that VM. If it is the one that --replace is to replace, add --refresh and set the option deleteBeforeReplace");
        }
    }

    private void checkSource(Preflight preflight, Props<VmArgs> inputs, @Nullable LiveVm source) {
        CloneFrom cloneFrom = inputs.value().cloneFrom();
        if (cloneFrom == null || inputs.isUnknown(CLONE_FROM)) {
            return;
        }
        CloneLimits limits = new CloneLimits(preflight, cloneFrom);
        if (source != null) {
            limits.check(source);
        } else {
            createdInRun.planned(cloneFrom).map(CreatePlan::planned).ifPresent(limits::checkPlanned);
        }
    }

    /** A VM of the same name may be one that this run resumes, or destroys first, and so needs no further id. */
    private void checkFreeId(Preflight preflight, String name) {
        if (preflight.cluster().vms().get(preflight.context()).values().stream()
                .noneMatch(vm -> vm.name() == null || name.equals(vm.name()))) {
            createdInRun.ids().claimInPreview(preflight.cluster(), preflight.context());
        }
    }

    /** Null if the VM is no clone, or its source is missing or yet to be made. */
    private @Nullable LiveVm source(Preflight preflight, NodeChooser placement, Props<VmArgs> inputs) {
        CloneFrom cloneFrom = inputs.value().cloneFrom();
        if (cloneFrom == null || inputs.isUnknown(CLONE_FROM)) {
            return null;
        }
        boolean planned = cloneFrom.vmId() != null
                ? connection.memory().willCreateVm(cloneFrom.vmId())
                : connection.memory().willCreateVm(String.valueOf(cloneFrom.name()));
        try {
            if (planned) {
                return createdInRun.yieldsToTemplate(cloneFrom) && placement.hasTemplateFor(cloneFrom)
                        ? placement.sourceOf(cloneFrom)
                        : null;
            }
            LiveVm source = placement.sourceOf(cloneFrom);
            // An update of this preview may be turning it into a template.
            boolean mayConvert = !cloneFrom.isFull()
                    && !source.config().isTemplate()
                    && connection.memory().willChangeVm(source.id());
            return mayConvert ? null : source;
        } catch (UserError missing) {
            if (cloneFrom.vmId() != null && !preflight.permissions().maySeeVm(cloneFrom.vmId())) {
                preflight.need("/vms/" + cloneFrom.vmId(), "VM.Audit", "VM.Clone");
            }
            preflight.problems().error(PropertyPath.ROOT, String.valueOf(missing.getMessage()), "");
            return null;
        }
    }

    /** @param live the VM as it is now, which is asked for only if the cluster may be */
    Plan checkUpdate(Edit<VmArgs, VmState> edit, Function<CallContext, LiveVm> live, Call call) {
        Preflight preflight = connection.preflight(call).orElse(null);
        VmState state = edit.old().outputs().value();
        LiveVm vm = preflight == null ? state.recall() : live.apply(preflight.context());
        DesiredState desired = DesiredState.ofEdit(DesiredState.Identity.of(call), edit, vm);
        if (preflight == null) {
            Plan plan = Planner.plan(desired, vm, ClusterFacts.offline(state.memory()), SeedPlanner::new);
            call.report(plan.problems());
            return plan;
        }
        VmReader.refuseIfHibernated(vm);
        connection.memory().planChange(vm.id());
        Plan plan = Planner.plan(
                desired,
                vm,
                ClusterFactsReader.load(preflight.cluster(), preflight.context(), desired, vm),
                SeedPlanner::new);
        plan.steps().stream()
                .flatMap(step -> step instanceof Step.ChangePool pool ? Stream.ofNullable(pool.to()) : Stream.empty())
                .forEach(pool -> checkPool(preflight, pool));
        Gate gate = Gate.of(connection, call, preflight.context());
        LostVolumes.check(gate, desired, vm, plan);
        new SharedDisks(connection, gate).check(desired, vm, plan, this::mayLetGo, 0);
        checkPlan(preflight, desired, vm, plan, false);
        SharedDisks.foresee(connection, vm, plan);
        preflight.report(call);
        return plan;
    }

    /** @param guessing whether the plan stands on the defaults for want of the clone source, so that its own findings are idle */
    private static void checkPlan(Preflight preflight, DesiredState desired, LiveVm vm, Plan plan, boolean guessing) {
        Requirements needs = new Requirements(preflight, desired, vm, plan);
        needs.storages();
        needs.files();
        new LiveCopies(preflight).checkMoves(desired, vm, plan);
        needs.bridges(!guessing);
        new AttachedVolumes(preflight, desired, vm, plan).check();
        PlanChecks.run(preflight, new PlannedVm(desired, vm, plan));
        new Privileges(preflight, desired, vm).toRun(plan);
        if (!guessing) {
            ImageSizes.check(
                    preflight.cluster(),
                    preflight.context(),
                    desired,
                    plan,
                    Objects.requireNonNullElse(desired.node(), vm.node()));
            preflight.problems().addAll(plan.problems());
        }
    }

    private static void checkPool(Preflight preflight, String pool) {
        if (preflight.permissions().has("/pool/" + pool, "Pool.Audit")) {
            List<String> pools = preflight
                    .cluster()
                    .shared(ApiRequest.get("list the pools", ApiPath.of("pools")), json -> json.valueStream()
                            .map(entry -> entry.path("poolid").asText())
                            .toList())
                    .ifAllowed(preflight.context())
                    .orElse(List.of(pool));
            if (!pools.contains(pool)) {
                preflight
                        .problems()
                        .error(
                                PropertyPath.of("pool"),
                                "the cluster has no pool \"" + pool + "\"",
                                Spelling.suggest(pool, pools, "Create it with `pveum pool add " + pool + "`"));
            }
        }
    }

    private boolean mayLetGo(Holders.Hold hold) {
        return predecessors.isChanging(hold.guest().id());
    }
}
