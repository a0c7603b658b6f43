package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Marker;
import dev.pulumiproxmox.vm.guest.GuestAddresses;
import dev.pulumiproxmox.vm.guest.GuestAgent;
import dev.pulumiproxmox.vm.plan.ClusterFacts;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.plan.Planner;
import dev.pulumiproxmox.vm.plan.Step;
import dev.pulumiproxmox.vm.preflight.PlanChecks;
import dev.pulumiproxmox.vm.preflight.PlannedVm;
import dev.pulumiproxmox.vm.seed.SeedPlanner;
import dev.pulumiproxmox.vm.state.SeedMemory;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans, acts and looks again until nothing differs. Since every step follows from a look at the VM, a lost reply, an
 * edit by someone else and a run that died half way all need the same cure: another look.
 */
final class Converger {
    /** How often the same step may be tried: enough for a lost reply and a few edits by others. */
    private static final int ATTEMPTS = 5;

    private static final String DESCRIPTION = "description";

    private final StepRunner runner;
    private final Call call;
    private final SeedFiles seedFiles;
    private final Set<Step> done = new HashSet<>();
    private final Map<Step, Integer> attempts = new HashMap<>();
    private DesiredState desired;
    private LiveVm vm;
    private @Nullable SeedMemory seed;

    Converger(StepRunner runner, Call call, SeedFiles seedFiles, DesiredState desired, LiveVm vm) {
        this.runner = runner;
        this.call = call;
        this.seedFiles = seedFiles;
        this.desired = desired;
        this.vm = vm;
        this.seed = desired.memory().seed();
    }

    /** @param writesSecret whether a {@link Marker} must say so before any other write */
    void converge(SharedDisks sharedDisks, boolean writesSecret) {
        VmReader reader = runner.reader();
        ClusterFacts facts = ClusterFactsReader.load(reader.cluster(), reader.context(), desired, vm);
        while (true) {
            vm = reader.unlocked(vm);
            seedFiles.notice(vm);
            desired = desired.seeing(vm);
            if (seed != null
                    && vm.running()
                    && (attempts.containsKey(new Step.Start()) || done.contains(new Step.Reboot()))) {
                // The guest has read the seed of the last plan.
                desired = desired.withSeed(seed.afterBoot(GuestAddresses.declared(desired.args())));
            }
            Plan plan = Planner.plan(desired, vm, facts, SeedPlanner::new);
            if (attempts.isEmpty()) {
                LostVolumes.check(runner.gate(), desired, vm, plan);
                sharedDisks.check(desired, vm, plan);
                ImageSizes.check(reader.cluster(), reader.context(), desired, plan, vm.node());
                if (!plan.steps().isEmpty()) {
                    PlanChecks.beforeFirstStep(reader.cluster(), reader.context(), new PlannedVm(desired, vm, plan));
                }
            }
            call.report(plan.problems());
            seed = plan.seed();
            List<Step> steps = plan.steps().stream()
                    .filter(step -> !(step.runsOnce() && done.contains(step)))
                    .toList();
            if (steps.isEmpty()) {
                return;
            }
            boolean unmarked = writesSecret
                    && plan.has(Step.Write.class)
                    && !Marker.showsSecret(vm.config())
                    && Marker.fitsAfter(plan.result().get(DESCRIPTION))
                    && mayMark();
            runUntilReplan(unmarked ? List.of(marking(true, Marker.showsReboot(vm.config()))) : steps);
        }
    }

    private void runUntilReplan(List<Step> steps) {
        VmReader reader = runner.reader();
        for (Step step : steps) {
            reader.context().check("the next step on VM " + vm.id());
            int attempt = attempts.merge(step, 1, Integer::sum);
            if (attempt > ATTEMPTS) {
                throw new UserError(
                        "VM " + vm.id() + " does not keep what was written to it: " + describe(step)
                                + ". Something else may be changing it, or Proxmox may spell the value in a way that this provider does not know.");
            }
            if (step instanceof Step.Eject eject) {
                desired = desired.afterEjecting(eject.slot());
            } else if (step instanceof Step.Upload upload) {
                seedFiles.notice(upload.node(), upload.file());
            }
            try {
                if (step instanceof Step.SendLogin login) {
                    sendLogin(login);
                } else {
                    if (step instanceof Step.Reboot) markReboot();
                    vm = runner.run(step, desired, vm);
                }
                done.add(step);
            } catch (PveException failure) {
                recover(failure, attempt);
                return;
            }
            if (step.needsReplan()) {
                break;
            }
        }
        if (vm.digest().isEmpty()) {
            vm = reader.reread(vm);
        }
    }

    /** A reboot can end with the VM off. Without {@code started}, only a create would start it by itself. */
    private void markReboot() {
        if (desired.stage().isCreate() || Boolean.TRUE.equals(desired.args().started())) return;
        if (vm.digest().isEmpty()) vm = runner.reader().reread(vm);
        if (!Marker.showsReboot(vm.config()) && mayMark()) {
            runner.write(vm, marking(Marker.showsSecret(vm.config()), true));
        }
    }

    private Step.Write marking(boolean writesSecret, boolean reboots) {
        return Step.Write.of(
                DESCRIPTION,
                Marker.ofUpdate(writesSecret, reboots).after(vm.config().get(DESCRIPTION)));
    }

    private boolean mayMark() {
        VmReader reader = runner.reader();
        return Marker.fitsAfter(vm.config().get(DESCRIPTION))
                && reader.cluster().permissions().get(reader.context()).has("/vms/" + vm.id(), "VM.Config.Options");
    }

    private void sendLogin(Step.SendLogin login) {
        VmReader reader = runner.reader();
        if (GuestEdits.sendLogin(new GuestAgent(reader.cluster().api(), reader.context(), vm), login.script())) {
            SeedMemory last = Objects.requireNonNullElseGet(
                    desired.memory().seed(), () -> Objects.requireNonNull(seed).undelivered(null));
            desired = desired.withSeed(last.withEdits(login.sent()));
        }
    }

    private void recover(PveException failure, int attempt) {
        if (attempt == ATTEMPTS || !isWorthRereading(failure)) {
            throw failure;
        }
        VmReader reader = runner.reader();
        if (failure instanceof PveException.OutcomeUnknown) {
            reader.context().progress("a reply was lost: checking what became of VM " + vm.id());
            reader.context().pause(Duration.ofMillis(100L * attempt), "Proxmox to finish with VM " + vm.id());
            reader.cluster().api().awaitTasks(reader.context(), vm.node(), vm.id());
        }
        vm = reader.withPower(reader.reread(vm));
    }

    private static boolean isWorthRereading(PveException failure) {
        return failure instanceof PveException.OutcomeUnknown
                || Stream.of(
                                "checksum mismatch",
                                "file change by other user",
                                "VM is locked",
                                "detected modified configuration")
                        .anyMatch(failure::says)
                || failure.missedVm();
    }

    /** Takes a last look after a failure, so that state tells what was done. What cannot be seen stays as it was. */
    void readAfterFailure(StepRunner withoutDeadline) {
        try {
            vm = withoutDeadline.reader().withPower(withoutDeadline.reader().reread(vm));

        } catch (PveException | UserError unseen) {
            call.progress("VM " + vm.id() + " could not be read after the failure");
        }
    }

    private static String describe(Step step) {
        return step instanceof Step.Write write
                ? String.join(", ", write.keys())
                : step.getClass().getSimpleName().toLowerCase(Locale.ROOT);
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
        return !attempts.isEmpty();
    }

    boolean hasBooted() {
        return attempts.containsKey(new Step.Start()) || attempts.containsKey(new Step.Reboot());
    }
}
