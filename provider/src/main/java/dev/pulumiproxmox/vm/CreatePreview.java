package dev.pulumiproxmox.vm;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.gate.PlannedLosses;
import dev.pulumiproxmox.guest.Predecessors;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.vm.apply.LostVolumes;
import dev.pulumiproxmox.vm.apply.SharedDisks;
import dev.pulumiproxmox.vm.apply.VmOperation;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.create.Clashes;
import dev.pulumiproxmox.vm.create.CreatePlan;
import dev.pulumiproxmox.vm.create.CreatedInRun;
import dev.pulumiproxmox.vm.create.NodeChooser;
import dev.pulumiproxmox.vm.create.UnfinishedVms;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.preflight.LiveCopies;
import dev.pulumiproxmox.vm.preflight.PreviewChecks;
import dev.pulumiproxmox.vm.preflight.Privileges;
import dev.pulumiproxmox.vm.state.VmState;
import dev.pulumiproxmox.vm.step.Start;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asks the cluster, in a preview, what a create or a replacement would run into. */
record CreatePreview(VmOperation operation, CreatedInRun createdInRun, Predecessors<VmState> predecessors) {
    private static final PropertyPath VM_ID = PropertyPath.of("vmId");
    private static final PropertyPath CLONE_FROM = PropertyPath.of("cloneFrom");

    void check(Props<VmArgs> inputs) {
        Call call = operation.call();
        DesiredState.Identity identity = DesiredState.Identity.of(call);
        VmArgs args = inputs.value();
        Preflight preflight = operation.connection().preflight(call).orElse(null);
        Predecessors.Predecessor<VmState> old = predecessors.of(call).orElse(null);
        if (old != null) {
            checkPredecessor(preflight, old, inputs, call);
        }
        if (preflight != null) {
            checkCreate(preflight, call, inputs, old);
        } else if (!inputs.has(CLONE_FROM)) {
            call.report(CreatePlan.offline(identity, inputs).copyProblems());
        }
        operation.memory().planVm(args.vmId(), CreatePlan.nameOf(identity, args));
        if (preflight != null) {
            preflight.report(call);
        }
    }

    /** The checks of a preview, in the run that is about to destroy the old VM. They cannot be turned off. */
    void checkSuccessor(VmState old, Props<VmArgs> inputs) {
        Call call = operation.call();
        Preflight preflight = operation.newPreflight();
        new Replacement(operation, old, inputs).check(preflight.problems());
        checkCreate(preflight, call, inputs, new Predecessors.Predecessor<>(old, true));
        preflight.report(call);
    }

    private void checkPredecessor(
            @Nullable Preflight preflight, Predecessors.Predecessor<VmState> old, Props<VmArgs> inputs, Call call) {
        Problems found = new Problems();
        Optional<LiveVm> vm =
                preflight == null ? Optional.empty() : new Replacement(operation, old.state(), inputs).check(found);
        if (preflight == null || vm.isPresent()) {
            call.warn(Replacement.describeLoss(old.state(), inputs));
        }
        if (vm.isPresent() && !inputs.isUnknown(VM_ID)) {
            PlannedLosses.of(operation.memory()).lose(LostVolumes.ofDestroy(operation.gate(), vm.get()), found);
        }
        if (inputs.isUnknown(VM_ID)) {
            // The id may turn out to be the same, and then nothing is replaced.
            found.errors().forEach(problem -> call.warn(problem.message()));
        } else if (preflight != null) {
            preflight.problems().addAll(found);
        }
    }

    private void checkCreate(
            Preflight preflight, Call call, Props<VmArgs> inputs, Predecessors.@Nullable Predecessor<VmState> old) {
        DesiredState.Identity identity = DesiredState.Identity.of(call);
        int oldId = old == null ? 0 : old.state().vmId();
        int gone = old != null && old.goesFirst() ? oldId : 0;
        VmArgs args = inputs.value();
        NodeChooser nodeChooser =
                new NodeChooser(preflight.cluster(), preflight.context(), operation.memory(), createdInRun);
        SourcePreview sourcePreview = new SourcePreview(preflight, nodeChooser, createdInRun);
        LiveVm source = sourcePreview.find(inputs);
        boolean guessing = source == null && inputs.has(CLONE_FROM);
        // Without the node, the rest is checked on whichever would do.
        Props<VmArgs> placed = args.node() == null || preflight.node(PropertyPath.of("node"), args.node())
                ? inputs
                : inputs.with(PropertyPath.of("node"), null);
        CreatePlan createPlan = nodeChooser.planCreate(identity, placed, source, null);
        Privileges privileges = new Privileges(preflight, createPlan.desired(), createPlan.start());
        privileges.toCreate(source);
        sourcePreview.check(inputs, source);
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
            PreviewChecks.checkPool(preflight, args.pool());
        }
        if (args.vmId() != null
                && gone == 0
                && (old == null || args.vmId() == oldId)
                && preflight.cluster().vms().get(preflight.context()).containsKey(args.vmId())) {
            checkTakenId(preflight, call, args.vmId(), old == null ? CreatePlan.nameOf(identity, args) : null);
        }
        String name = CreatePlan.nameOf(identity, args);
        if (old == null) {
            UnfinishedVms.preview(operation, predecessors, name, args.vmId(), preflight.problems())
                    .filter(vm -> createPlan.plan().has(Start.class))
                    .ifPresent(vm ->
                            new SharedDisks(operation).checkResume(createPlan.desired(), vm, preflight.problems()));
        }
        // A preview is not told of the option deleteBeforeReplace, so a clash with what may be the old VM is a warning.
        Problems found = createPlan.problems();
        // The volumes that the program attaches are the same whatever the clone source turns out to be.
        (guessing ? preflight.problems() : found)
                .addAll(new SharedDisks(operation)
                        .check(
                                createPlan.desired(),
                                createPlan.start(),
                                createPlan.plan(),
                                hold -> hold.guest().id() == oldId
                                        || (old == null && name.equals(hold.name()))
                                        || predecessors.isChanging(hold.guest().id()),
                                gone));
        if (gone == 0) {
            new Clashes(operation, createPlan, guessing)
                    .find(oldId)
                    .forEach(clash -> preflight.problems().warning(clash.path(), clash.cause(), clash.fix()));
        }
        PreviewChecks.checkPlan(
                preflight, createPlan.desired(), createPlan.start(), createPlan.plan(), found, guessing);
    }

    /**
     * Under {@code --replace} the engine shows nothing of the old VM, so one of the same name may be it.
     *
     * @param name that of the new VM; null if the id is known to be the old one's
     */
    private void checkTakenId(Preflight preflight, Call call, int id, @Nullable String name) {
        boolean mayMakeWay = name == null
                || predecessors.isChanging(id)
                || operation
                        .reader()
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

    /** A VM of the same name may be one that this run resumes, or destroys first, and so needs no further id. */
    private void checkFreeId(Preflight preflight, String name) {
        if (preflight.cluster().vms().get(preflight.context()).values().stream()
                .noneMatch(vm -> vm.name() == null || name.equals(vm.name()))) {
            createdInRun.ids().claimInPreview(preflight.cluster(), preflight.context());
        }
    }
}
