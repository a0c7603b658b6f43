package dev.pulumiproxmox.e2e.harness;

import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import dev.pulumiproxmox.simulator.fault.RequestFault;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;

/** Runs {@code up}, and ends it at a chosen instant as {@code kill -9} does. A run may finish before that instant. */
public final class Kills {
    private static final Run.Message KILLED = new Run.Message("error", "", "The run was killed.");

    private Kills() {}

    /** Kills the run once the nth matching request has taken effect, before its reply. */
    public static Run afterRequest(
            Simulator cluster, Stack stack, int nth, Predicate<LoggedRequest> matches, String... flags) {
        return up(
                cluster,
                stack,
                flags,
                kill -> cluster.faults().on(matches).nth(nth).after(kill)::cancel);
    }

    /** Kills the run when Create has replied for the resource, before the engine saves it. */
    public static Run beforeSaving(Simulator cluster, EngineStack stack, String resource, String... flags) {
        return up(cluster, stack, flags, kill -> {
            stack.onCreated = created -> {
                if (created.equals(resource)) {
                    kill.run();
                }
            };
            return () -> stack.onCreated = created -> {};
        });
    }

    /** Whether a kill ended this run. */
    public static boolean ended(Run run) {
        return run.messages().contains(KILLED);
    }

    /** @param arm sets the kill up, and returns what calls it off */
    private static Run up(Simulator cluster, Stack stack, String[] flags, Function<Runnable, Runnable> arm) {
        var dead = new AtomicBoolean();
        // A provider in this process cannot really die, so nothing that it still sends may take effect.
        RequestFault silence =
                cluster.faults().on(request -> dead.get()).always().answer(400, "killed");
        Runnable disarm = arm.apply(() -> {
            if (!dead.getAndSet(true)) {
                stack.kill();
            }
        });
        Run run = stack.run("up", flags);
        disarm.run();
        silence.cancel();
        stack.recover();
        if (!dead.get()) {
            return run;
        }
        List<Run.Message> messages = new ArrayList<>(run.messages());
        messages.add(KILLED);
        return new Run(false, run.steps(), messages);
    }
}
