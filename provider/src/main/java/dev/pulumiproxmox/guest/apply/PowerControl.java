package dev.pulumiproxmox.guest.apply;

import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.step.GuestPower;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.TaskId;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Starts, stops and reboots a guest, and returns once that has happened, also when HA does it in its own time. A guest is
 * cut off only if its {@link ShutdownPolicy} allows that.
 */
public record PowerControl(GuestOperation<?> operation, ShutdownPolicy policy) implements GuestPower {
    private static final PropertyPath FORCE_STOP_AFTER = PropertyPath.of("forceStopAfter");
    /** HA cuts a guest off when the timeout of a shutdown has passed, whatever {@code forceStop} says. */
    private static final Duration HA_WITHOUT_FORCE = Duration.ofDays(365);

    private static final Duration REBOOT_GAP = Duration.ofSeconds(10);

    @Override
    public void start(LiveGuest<?> guest, boolean awaitHa) {
        try {
            if (run(guest, "start", "start", Map.of()) && awaitHa) {
                require(await(guest, "HA to start", GuestReader.HA_DELAY, GuestReader.Power::running), guest, "start");
            }
        } catch (PveException.Refused | PveException.TaskFailed failed) {
            if (!failed.says("already running")) throw failed;
        }
    }

    /** Stops a guest that stays. */
    @Override
    public void stop(LiveGuest<?> guest) {
        if (!shutDown(guest)) {
            throw tooSlow(guest, "");
        }
    }

    /** Stops a guest that is about to be destroyed. It does nothing to one that is stopped already. */
    void stopBeforeDestroy(LiveGuest<?> guest) {
        List<String> surviving = guest.survivingDestroy();
        if (surviving.isEmpty() && guest.running()) {
            shutDownOrCutOff(guest, policy.timeBeforeDestroy(downDelay(guest)));
        } else if (!surviving.isEmpty()) {
            stopKeeping(guest, String.join(", ", surviving));
        }
    }

    private void stopKeeping(LiveGuest<?> guest, String surviving) {
        String orForce = ". Or set forceStopAfter, and run `pulumi up` with the "
                + guest.kind().noun() + " in the program before you remove it";
        if (guest.isHibernated() && !policy.mayForce()) {
            throw new UserError(
                    FORCE_STOP_AFTER,
                    "VM %d is hibernated, so destroying it would cut its guest off from %s"
                            .formatted(guest.id(), surviving),
                    "Resume it and run again" + orForce);
        } else if (guest.running() && !shutDown(guest)) {
            throw new UserError(
                    FORCE_STOP_AFTER,
                    "%s did not shut down within %d s. It was neither cut off nor destroyed, since it may be writing to %s"
                            .formatted(
                                    guest.title(), policy.time(downDelay(guest)).toSeconds(), surviving),
                    "Run again when it has stopped; `%s stop %d` cuts it off"
                                    .formatted(guest.kind().command(), guest.id())
                            + orForce);
        }
    }

    /** Returns false if the guest still runs after its time, and may not be cut off. */
    private boolean shutDown(LiveGuest<?> guest) {
        GuestReader.Power power = operation.reader().power(guest);
        if (!power.running()) {
            return true;
        } else if (isCutOffAtOnce(power)) {
            cutOff(guest);
            return true;
        }
        resume(guest, power);
        Duration time = policy.time(downDelay(guest));
        Duration timeout = power.underHa() && !policy.mayForce() ? HA_WITHOUT_FORCE : time;
        try {
            if (!stopAndWait(guest, "shut down", "shutdown", Map.of("timeout", timeout.toSeconds()), time)) {
                // HA takes no other request while it waits, so neither forceStopAfter nor `qm stop` would help now.
                throw new UserError(
                        FORCE_STOP_AFTER,
                        "%s did not shut down within %d s, and HA goes on waiting for it"
                                .formatted(guest.title(), time.toSeconds()),
                        ("Shut it down from its console, or cut it off with `%s` on node %s,"
                                        + " and run again. With forceStopAfter, HA cuts it off from the next stop on")
                                .formatted(killCommand(guest), guest.node()));
            }
            return true;
        } catch (PveException.TaskFailed failed) {
            if (!isIgnoredShutdown(failed)) throw failed;
            return cutOffIfAllowed(guest) || !operation.reader().power(guest).running();
        }
    }

    /** One request does it all, also for a paused guest. */
    private void shutDownOrCutOff(LiveGuest<?> guest, Duration time) {
        if (!stopAndWait(
                guest, "shut down", "shutdown", Map.of("timeout", time.toSeconds(), "forceStop", true), time)) {
            cutOff(guest);
        }
    }

    /** A guest that has never run cannot hear a shutdown, and has nothing to lose. */
    private boolean isCutOffAtOnce(GuestReader.Power power) {
        return power.hasNeverRun() || policy.forcesAtOnce();
    }

    /** A paused or sleeping guest cannot hear a shutdown, and may hold data that is not on its disks yet. */
    private void resume(LiveGuest<?> guest, GuestReader.Power power) {
        if (power.isPaused()) {
            run(guest, "resume", "resume", Map.of());
        }
    }

    private boolean cutOffIfAllowed(LiveGuest<?> guest) {
        if (policy.mayForce()) {
            cutOff(guest);
            operation
                    .context()
                    .warn(guest.capitalTitle() + " did not shut down, and was cut off as forceStopAfter allows.");
        }
        return policy.mayForce();
    }

    private void cutOff(LiveGuest<?> guest) {
        require(stopAndWait(guest, "stop", "stop", Map.of(), Duration.ZERO), guest, "stop");
    }

    private static boolean isIgnoredShutdown(PveException failure) {
        return failure.says("VM quit/powerdown failed") || failure.says("container did not stop");
    }

    private UserError tooSlow(LiveGuest<?> guest, String detail) {
        return new UserError(
                FORCE_STOP_AFTER,
                "%s did not shut down within %d s%s. It was not cut off, since that may lose data"
                        .formatted(guest.title(), policy.time(downDelay(guest)).toSeconds(), detail),
                "Give it more time with startup.downDelaySeconds, or set forceStopAfter to cut it off");
    }

    private static String killCommand(LiveGuest<?> guest) {
        return (guest.kind() == GuestKind.VM ? "kill $(cat /run/qemu-server/%d.pid)" : "lxc-stop --kill -n %d")
                .formatted(guest.id());
    }

    /** Returns false if the request was handed to HA, and the guest still runs after this time and HA's own delay. */
    private boolean stopAndWait(
            LiveGuest<?> guest, String verb, String action, Map<String, ?> parameters, Duration time) {
        return !runStop(guest, verb, action, parameters)
                || new PowerWait(operation, guest, time.plus(GuestReader.HA_DELAY))
                        .untilStopped("HA to " + verb, where -> runStop(where, verb, action, parameters));
    }

    /** Proxmox refuses to stop a container that has stopped already. */
    private boolean runStop(LiveGuest<?> guest, String verb, String action, Map<String, ?> parameters) {
        try {
            return run(guest, verb, action, parameters);
        } catch (PveException.Refused refused) {
            if (!refused.says("CT " + guest.id() + " not running")) throw refused;
            return false;
        }
    }

    /** Returns whether the request was only handed to HA. */
    private boolean run(LiveGuest<?> guest, String verb, String action, Map<String, ?> parameters) {
        ApiRequest request = ApiRequest.post(verb + " " + guest.title(), guest.path("status", action))
                .with(parameters);
        try {
            return TaskId.parse(operation
                            .cluster()
                            .api()
                            .run(operation.context(), request)
                            .asText())
                    .filter(task -> task.type().startsWith("ha"))
                    .isPresent();
        } catch (PveException.TaskFailed failed) {
            // The task reports only the exit code of ha-manager.
            if (failed.says("ha-manager") && operation.reader().power(guest).isInHaError()) {
                throw PowerWait.inHaError(guest);
            }
            throw failed;
        }
    }

    private boolean await(LiveGuest<?> guest, String what, Duration longest, Predicate<GuestReader.Power> done) {
        return new PowerWait(operation, guest, longest).until(what, done);
    }

    private static void require(boolean happened, LiveGuest<?> guest, String what) {
        if (!happened) {
            throw new UserError("%s did not %s. The task log of node %s tells why."
                    .formatted(guest.capitalTitle(), what, guest.node()));
        }
    }

    private static long downDelay(LiveGuest<?> guest) {
        return Long.parseLong(guest.config().get("startup", "down", "0"));
    }

    /** For a VM. Proxmox's own reboot of a container cuts it off when its time has passed. */
    @Override
    public void reboot(LiveGuest<?> guest) {
        GuestReader.Power before = operation.reader().power(guest);
        if (isCutOffAtOnce(before)) {
            cutOff(guest);
            start(guest, true);
            return;
        }
        resume(guest, before);
        long process = before.processId();
        Predicate<GuestReader.Power> restarted = now -> now.running() && (process == 0 || now.processId() != process);
        try {
            // Proxmox does this itself for a guest under HA too, and never by force.
            run(
                    guest,
                    "reboot",
                    "reboot",
                    Map.of("timeout", policy.time(downDelay(guest)).toSeconds()));
        } catch (PveException.OutcomeUnknown lost) {
            operation.awaitTasks(guest);
            GuestReader.Power now = operation.reader().power(guest);
            if (now.running() && now.processId() == process) throw lost;
        } catch (PveException.Refused | PveException.TaskFailed failed) {
            if (isIgnoredShutdown(failed)) {
                if (!cutOffIfAllowed(guest)) {
                    throw tooSlow(guest, " for its reboot, and stays off if it does so later");
                }
                start(guest, true);
                return;
            }
            // It may be half way through a reboot that a killed run asked for.
            if (!failed.says("not running") || !await(guest, "Proxmox to restart", REBOOT_GAP, restarted)) throw failed;
        }
        // The task ends while the guest is stopped: another one starts it.
        require(
                await(guest, "Proxmox to restart", GuestReader.HA_DELAY, restarted),
                guest,
                "start again after its reboot");
    }
}
