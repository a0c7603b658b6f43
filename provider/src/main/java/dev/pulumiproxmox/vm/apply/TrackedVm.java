package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.guest.apply.LostVolumes;
import dev.pulumiproxmox.guest.apply.SharedDisks;
import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.guest.step.StepLoop;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.Payload;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.vm.agent.SeedAddresses;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.plan.ClusterFacts;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.plan.Planner;
import dev.pulumiproxmox.vm.preflight.ImageSizes;
import dev.pulumiproxmox.vm.preflight.PlanChecks;
import dev.pulumiproxmox.vm.preflight.PlannedVm;
import dev.pulumiproxmox.vm.seed.SeedPlanner;
import dev.pulumiproxmox.vm.state.EditMemory;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.step.Reboot;
import dev.pulumiproxmox.vm.step.Start;
import dev.pulumiproxmox.vm.step.Step;
import dev.pulumiproxmox.vm.step.TrackedActions;
import dev.pulumiproxmox.vm.step.VmApi;
import dev.pulumiproxmox.vm.step.Write;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes one VM through the {@link StepLoop}, and keeps what is known of it meanwhile, also for the state after a failure. */
final class TrackedVm implements StepLoop.Target<Step>, TrackedActions {
    private static final String DESCRIPTION = "description";

    private final VmOperation operation;
    private final SeedFiles seedFiles;
    private final StepLoop<Step> loop;
    private final VmApi api;
    private DesiredState desired;
    private LiveVm vm;
    private @Nullable SeedMemory seed;
    private ClusterFacts facts;
    private boolean writesSecret;

    TrackedVm(VmOperation operation, SeedFiles seedFiles, DesiredState desired, LiveVm vm) {
        this.operation = operation;
        this.seedFiles = seedFiles;
        this.loop = new StepLoop<>(operation.context());
        this.api = new VmApi(new VmStepRequests(operation, desired.isNew()), operation.power(desired.args()), this);
        this.desired = desired;
        this.vm = vm;
        this.seed = desired.memory().seed();
        this.facts = ClusterFacts.offline(desired.memory());
    }

    /** @param withSecret whether a {@link Marker} must say, before any other write, that a new secret is being written */
    void converge(boolean withSecret) {
        writesSecret = withSecret;
        facts = ClusterFactsReader.load(operation.cluster(), operation.context(), desired, vm);
        loop.run(this);
    }

    @Override
    public String name() {
        return "VM " + vm.id();
    }

    @Override
    public List<Step> plan() {
        vm = operation.reader().unlocked(vm);
        seedFiles.notice(vm);
        desired = desired.seeing(vm);
        if (seed != null && vm.running() && (hasTriedStart() || loop.done().contains(new Reboot()))) {
            // The guest has read the seed of the last plan.
            desired = desired.withSeed(seed.afterBoot(SeedAddresses.of(desired.args())));
        }
        Plan plan = Planner.plan(desired, vm, facts, SeedPlanner::new);
        operation.call().report(hasActed() ? plan.copyProblems() : checkBeforeFirstStep(plan));
        seed = plan.seed();
        return needsMarker(plan)
                ? List.of(marking(true, vm.config().hasMarker(Marker::showsReboot)))
                : plan.steps().stream().filter(step -> !loop.isSpent(step)).toList();
    }

    /** The plan's problems, and all that would stop it half way. */
    private Problems checkBeforeFirstStep(Plan plan) {
        Problems problems = plan.copyProblems();
        problems.addAll(LostVolumes.check(operation.gate(), desired, vm, plan));
        problems.addAll(new SharedDisks(operation).check(desired, vm, plan));
        problems.addAll(ImageSizes.check(operation.cluster(), operation.context(), desired, plan, vm.node()));
        if (!plan.steps().isEmpty()) {
            problems.addAll(PlanChecks.beforeFirstStep(operation.newPreflight(), new PlannedVm(desired, vm, plan)));
        }
        return problems;
    }

    private boolean needsMarker(Plan plan) {
        return writesSecret
                && plan.has(Write.class)
                && !vm.config().hasMarker(Marker::showsSecret)
                && Marker.fitsAfter(plan.result().get(DESCRIPTION))
                && operation.mayMark(vm);
    }

    private Write marking(boolean secret, boolean reboot) {
        return Write.of(
                DESCRIPTION,
                Marker.ofUpdate(GuestKind.VM, secret, reboot).after(vm.config().get(DESCRIPTION)));
    }

    /** A create, or a program that sets {@code started}, starts the VM anyway, and so needs no marker. */
    @Override
    public LiveVm markReboot() {
        if (desired.stage().isCreate() || Boolean.TRUE.equals(desired.args().started())) return vm;
        rereadIfStale();
        if (!vm.config().hasMarker(Marker::showsReboot) && operation.mayMark(vm)) {
            operation.write(vm, marking(vm.config().hasMarker(Marker::showsSecret), true));
        }
        return vm;
    }

    @Override
    public void run(Step step) {
        vm = step.run(vm, api);
    }

    @Override
    public void rereadIfStale() {
        if (vm.digest().isEmpty()) {
            vm = operation.reader().reread(vm);
        }
    }

    @Override
    public void awaitTasks() {
        operation.awaitTasks(vm);
    }

    @Override
    public void reread() {
        vm = operation.reader().rereadWithPower(vm);
    }

    @Override
    public void upload(String node, VolumeId file, Payload content) {
        seedFiles.notice(node, file);
        operation.cluster().files().upload(operation.context(), node, file, content);
    }

    @Override
    public void noteEject(String slot) {
        desired = desired.afterEjecting(slot);
    }

    @Override
    public void sendLogin(String script, EditMemory sent) {
        if (GuestEdits.sendLogin(operation.agent(vm), script)) {
            SeedMemory last = Objects.requireNonNullElseGet(
                    desired.memory().seed(), () -> Objects.requireNonNull(seed).undelivered(null));
            desired = desired.withSeed(last.withEdits(sent));
        }
    }

    void see(LiveVm now) {
        vm = now;
    }

    LiveVm vm() {
        return vm;
    }

    DesiredState desired() {
        return desired;
    }

    @Nullable
    SeedMemory seed() {
        return seed;
    }

    boolean hasActed() {
        return !loop.tried().isEmpty();
    }

    boolean hasBooted() {
        return hasTriedStart() || loop.tried().contains(new Reboot());
    }

    private boolean hasTriedStart() {
        return loop.tried().stream().anyMatch(Start.class::isInstance);
    }
}
