package dev.pulumiproxmox.container.apply;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.container.config.IdentityLine;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.plan.ContainerPlan;
import dev.pulumiproxmox.container.plan.ContainerPlanner;
import dev.pulumiproxmox.container.plan.DesiredContainer;
import dev.pulumiproxmox.container.preflight.ContainerLimits;
import dev.pulumiproxmox.container.step.Configure;
import dev.pulumiproxmox.container.step.ContainerApi;
import dev.pulumiproxmox.container.step.ContainerStep;
import dev.pulumiproxmox.container.step.Mark;
import dev.pulumiproxmox.container.step.StartContainer;
import dev.pulumiproxmox.guest.apply.LostVolumes;
import dev.pulumiproxmox.guest.apply.SharedDisks;
import dev.pulumiproxmox.guest.apply.StepRequests;
import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.guest.step.GuestPower;
import dev.pulumiproxmox.guest.step.GuestRequests;
import dev.pulumiproxmox.guest.step.StepLoop;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.pve.GuestKind;
import java.util.List;

/** Takes one container through the {@link StepLoop}, and keeps what is known of it meanwhile, also for the state after a failure. */
final class TrackedContainer implements StepLoop.Target<ContainerStep>, ContainerApi {
    private final ContainerOperation operation;
    private final StepLoop<ContainerStep> loop;
    private final StepRequests<LiveContainer> requests;

    /** Whether a {@link Marker} must say, before any other write, that a new secret is being written. */
    private final boolean writesSecret;

    private DesiredContainer desired;
    private LiveContainer container;

    TrackedContainer(
            ContainerOperation operation, DesiredContainer desired, LiveContainer container, boolean writesSecret) {
        this.operation = operation;
        this.loop = new StepLoop<>(operation.context());
        this.requests = new StepRequests<>(operation, desired.isNew());
        this.writesSecret = writesSecret;
        this.desired = desired;
        this.container = container;
    }

    void converge() {
        loop.run(this);
    }

    @Override
    public String name() {
        return container.title();
    }

    @Override
    public List<ContainerStep> plan() {
        container = operation.reader().unlocked(container);
        desired = desired.seeing(container);
        ContainerPlan plan = ContainerPlanner.plan(desired, container, operation.facts(desired, container));
        operation.call().report(hasActed() ? plan.copyProblems() : checkBeforeFirstStep(plan));
        boolean needsMarker = writesSecret
                && plan.has(Configure.class)
                && !container.config().hasMarker(Marker::showsSecret)
                && operation.mayMark(container);
        return needsMarker
                ? List.of(marking(true, container.config().hasMarker(Marker::showsReboot)))
                : plan.steps().stream().filter(step -> !loop.isSpent(step)).toList();
    }

    /** The plan's problems, and all that would stop it half way. */
    private Problems checkBeforeFirstStep(ContainerPlan plan) {
        Problems problems = plan.copyProblems();
        problems.addAll(LostVolumes.check(operation.gate(), desired, container, plan));
        problems.addAll(new SharedDisks(operation).check(desired, container, plan));
        Preflight preflight = operation.newPreflight();
        new ContainerLimits(preflight, desired, container, plan).check();
        problems.addAll(preflight.problems());
        return problems;
    }

    @Override
    public void run(ContainerStep step) {
        // A description that is written gets back the identity line that an edit by hand has removed.
        String shown = container.config().get(IdentityLine.KEY);
        container = step.run(
                        container.with(
                                IdentityLine.KEY, desired.memory().proof().line()),
                        this)
                .with(IdentityLine.KEY, shown)
                .withoutDigest();
    }

    /** A create, or a program that sets {@code started}, starts the container anyway, and so needs no marker. */
    @Override
    public void noteRestart() {
        desired = desired.afterStopForRestart();
        boolean startsAnyway =
                desired.stage().isCreate() || Boolean.TRUE.equals(desired.args().started());
        if (!startsAnyway && !container.config().hasMarker(Marker::showsReboot) && operation.mayMark(container)) {
            run(marking(container.config().hasMarker(Marker::showsSecret), true));
        }
    }

    private static Mark marking(boolean secret, boolean reboot) {
        return new Mark(Marker.ofUpdate(GuestKind.CONTAINER, secret, reboot));
    }

    @Override
    public GuestRequests<LiveContainer> requests() {
        return requests;
    }

    @Override
    public GuestPower power() {
        return operation.power(desired.args());
    }

    @Override
    public LiveContainer afterTasks(LiveContainer busy) {
        operation.awaitTasks(busy);
        return operation.reader().reread(busy);
    }

    @Override
    public void rereadIfStale() {
        if (container.digest().isEmpty()) container = operation.reader().reread(container);
    }

    @Override
    public void awaitTasks() {
        operation.awaitTasks(container);
    }

    @Override
    public void reread() {
        container = operation.reader().rereadWithPower(container);
    }

    LiveContainer container() {
        return container;
    }

    DesiredContainer desired() {
        return desired;
    }

    boolean hasActed() {
        return !loop.tried().isEmpty();
    }

    boolean hasTriedStart() {
        return loop.tried().stream().anyMatch(StartContainer.class::isInstance);
    }
}
