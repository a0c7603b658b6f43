package dev.pulumiproxmox.guest.step;

import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.PveException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Plans, runs the steps and reads the guest again, until no step is left. Every step follows from a fresh read, so a lost
 * reply, an edit by someone else and a run that was killed are all handled alike: by reading again.
 */
public final class StepLoop<S extends GuestStep> {
    /** How often the same step may be tried: enough for a lost reply and a few edits by others. */
    private static final int ATTEMPTS = 5;

    /** One guest, as it was last read, and how to plan for it. */
    public interface Target<S> {
        /** How messages name it, such as {@code VM 100}. */
        String name();

        /** The steps that are still to run, in order. It leaves out those for which {@link StepLoop#isSpent} holds. */
        List<S> plan();

        void run(S step);

        /** Reads the guest again if a step has written to it. */
        void rereadIfStale();

        /** Waits for the tasks that a request whose reply was lost may have started. */
        void awaitTasks();

        /** Reads the guest and its power state again. */
        void reread();
    }

    private final CallContext context;
    private final Set<S> done = new HashSet<>();
    private final Map<S, Integer> attempts = new HashMap<>();

    public StepLoop(CallContext context) {
        this.context = context;
    }

    public void run(Target<S> guest) {
        for (List<S> steps = guest.plan(); !steps.isEmpty(); steps = guest.plan()) {
            runUntilReplan(guest, steps);
        }
    }

    /** Whether the step runs once, and has run. */
    public boolean isSpent(S step) {
        return step.runsOnce() && done.contains(step);
    }

    /** The steps that were begun, whatever came of them. */
    public Set<S> tried() {
        return Set.copyOf(attempts.keySet());
    }

    public Set<S> done() {
        return Set.copyOf(done);
    }

    private void runUntilReplan(Target<S> guest, List<S> steps) {
        for (S step : steps) {
            context.check("the next step on " + guest.name());
            int attempt = attempts.merge(step, 1, Integer::sum);
            if (attempt > ATTEMPTS) {
                throw new UserError(
                        guest.name() + " does not keep what was written to it: " + step.describe()
                                + ". Something else may be changing it, or Proxmox may spell the value in a way that this provider does not know.");
            }
            try {
                guest.run(step);
                done.add(step);
            } catch (PveException failure) {
                recover(guest, failure, attempt);
                return;
            }
            if (step.needsReplan()) {
                break;
            }
        }
        guest.rereadIfStale();
    }

    private void recover(Target<S> guest, PveException failure, int attempt) {
        if (attempt == ATTEMPTS || !isWorthRereading(failure)) {
            throw failure;
        }
        if (failure instanceof PveException.OutcomeUnknown) {
            context.progress("a reply was lost: checking what became of " + guest.name());
            context.pause(Duration.ofMillis(100L * attempt), "Proxmox to finish with " + guest.name());
            guest.awaitTasks();
        }
        guest.reread();
    }

    private static boolean isWorthRereading(PveException failure) {
        return failure instanceof PveException.OutcomeUnknown
                || Stream.of(
                                "checksum mismatch",
                                "file change by other user",
                                "VM is locked",
                                "CT is locked",
                                "detected modified configuration")
                        .anyMatch(failure::says)
                || failure.missedVm();
    }
}
