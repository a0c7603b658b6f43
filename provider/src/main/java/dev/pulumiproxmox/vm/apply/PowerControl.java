package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.guest.ShutdownPolicy;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Retry;
import dev.pulumiproxmox.pve.TaskId;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.HostDevices;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.step.VmPower;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Starts, stops and reboots a VM, and returns once that has happened, also when HA does it in its own time. A guest is
 * cut off only if its {@link ShutdownPolicy} allows that.
 */
record PowerControl(VmOperation operation, ShutdownPolicy policy) implements VmPower {
    private static final PropertyPath FORCE_STOP_AFTER = PropertyPath.of("forceStopAfter");
    /** HA's managers act every 10 s, and take a few rounds. */
    static final Duration HA_DELAY = Duration.ofMinutes(2);
    /** HA cuts a guest off when the timeout of a shutdown has passed, whatever {@code forceStop} says. */
    private static final Duration HA_WITHOUT_FORCE = Duration.ofDays(365);

    private static final Duration REBOOT_GAP = Duration.ofSeconds(10);

    @Override
    public void start(LiveVm vm, boolean awaitHa) {
        try {
            if (run(vm, "start", "start", Map.of()) && awaitHa) {
                require(await(vm, "HA to start", HA_DELAY, VmReader.Power::running), vm, "start");
            }
        } catch (PveException.TaskFailed failed) {
            if (!failed.says("already running")) throw failed;
        }
    }

    /** Stops a VM that stays. */
    @Override
    public void stop(LiveVm vm) {
        if (!shutDown(vm)) {
            throw tooSlow(vm, "");
        }
    }

    /** Stops a VM that is about to be destroyed. It does nothing to one that is stopped already. */
    void stopBeforeDestroy(LiveVm vm) {
        List<String> surviving = survivingDestroy(vm);
        if (surviving.isEmpty() && vm.running()) {
            shutDownOrCutOff(vm, policy.timeBeforeDestroy(downDelay(vm)));
        } else if (!surviving.isEmpty()) {
            stopKeeping(vm, String.join(", ", surviving));
        }
    }

    private void stopKeeping(LiveVm vm, String surviving) {
        String orForce = ". Or set forceStopAfter, and run `pulumi up` with the VM in the program before you remove it";
        if (VmReader.isHibernated(vm) && !policy.mayForce()) {
            throw new UserError(
                    FORCE_STOP_AFTER,
                    "VM %d is hibernated, so destroying it would cut its guest off from %s"
                            .formatted(vm.id(), surviving),
                    "Resume it and run again" + orForce);
        } else if (vm.running() && !shutDown(vm)) {
            throw new UserError(
                    FORCE_STOP_AFTER,
                    "VM %d did not shut down within %d s. It was neither cut off nor destroyed, since it may be writing to %s"
                            .formatted(vm.id(), policy.time(downDelay(vm)).toSeconds(), surviving),
                    "Run again when it has stopped; `qm stop %d` cuts it off".formatted(vm.id()) + orForce);
        }
    }

    @Override
    public void reboot(LiveVm vm) {
        VmReader.Power before = operation.reader().power(vm);
        if (isCutOffAtOnce(before)) {
            cutOff(vm);
            start(vm, true);
            return;
        }
        resume(vm, before);
        long process = before.processId();
        Predicate<VmReader.Power> restarted = now -> now.running() && (process == 0 || now.processId() != process);
        try {
            // Proxmox does this itself for a VM under HA too, and never by force.
            run(
                    vm,
                    "reboot",
                    "reboot",
                    Map.of("timeout", policy.time(downDelay(vm)).toSeconds()));
        } catch (PveException.OutcomeUnknown lost) {
            operation.awaitTasks(vm);
            VmReader.Power now = operation.reader().power(vm);
            if (now.running() && now.processId() == process) throw lost;
        } catch (PveException.Refused | PveException.TaskFailed failed) {
            if (isIgnoredShutdown(failed)) {
                if (!cutOffIfAllowed(vm)) {
                    throw tooSlow(vm, " for its reboot, and stays off if it does so later");
                }
                start(vm, true);
                return;
            }
            // It may be half way through a reboot that a killed run asked for.
            if (!failed.says("not running") || !await(vm, "Proxmox to restart", REBOOT_GAP, restarted)) throw failed;
        }
        // The task ends while the VM is stopped: another one starts it.
        require(await(vm, "Proxmox to restart", HA_DELAY, restarted), vm, "start again after its reboot");
    }

    /** Returns false if the guest still runs after its time, and may not be cut off. */
    private boolean shutDown(LiveVm vm) {
        VmReader.Power power = operation.reader().power(vm);
        if (!power.running()) {
            return true;
        } else if (isCutOffAtOnce(power)) {
            cutOff(vm);
            return true;
        }
        resume(vm, power);
        Duration time = policy.time(downDelay(vm));
        Duration timeout = power.underHa() && !policy.mayForce() ? HA_WITHOUT_FORCE : time;
        try {
            if (run(vm, "shut down", "shutdown", Map.of("timeout", timeout.toSeconds()))
                    && !await(vm, "HA to shut down", time.plus(HA_DELAY), now -> !now.running())) {
                // HA takes no other request while it waits, so neither forceStopAfter nor `qm stop` would help now.
                throw new UserError(
                        FORCE_STOP_AFTER,
                        "VM %d did not shut down within %d s, and HA goes on waiting for it"
                                .formatted(vm.id(), time.toSeconds()),
                        ("Shut it down from its console, or cut it off with `kill $(cat /run/qemu-server/%d.pid)` on node %s,"
                                        + " and run again. With forceStopAfter, HA cuts it off from the next stop on")
                                .formatted(vm.id(), vm.node()));
            }
            return true;
        } catch (PveException.TaskFailed failed) {
            if (!isIgnoredShutdown(failed)) throw failed;
            return cutOffIfAllowed(vm) || !operation.reader().power(vm).running();
        }
    }

    /** One request does it all, also for a paused guest. */
    private void shutDownOrCutOff(LiveVm vm, Duration time) {
        boolean byHa = run(vm, "shut down", "shutdown", Map.of("timeout", time.toSeconds(), "forceStop", true));
        if (byHa && !await(vm, "HA to shut down", time.plus(HA_DELAY), now -> !now.running())) {
            cutOff(vm);
        }
    }

    /** A guest that has never run cannot hear a shutdown, and has nothing to lose. */
    private boolean isCutOffAtOnce(VmReader.Power power) {
        return power.hasNeverRun() || policy.forcesAtOnce();
    }

    /** A paused or sleeping guest cannot hear a shutdown, and may hold data that is not on its disks yet. */
    private void resume(LiveVm vm, VmReader.Power power) {
        if (power.isPaused()) {
            run(vm, "resume", "resume", Map.of());
        }
    }

    private boolean cutOffIfAllowed(LiveVm vm) {
        if (policy.mayForce()) {
            cutOff(vm);
            operation.context().warn("VM " + vm.id() + " did not shut down, and was cut off as forceStopAfter allows.");
        }
        return policy.mayForce();
    }

    private void cutOff(LiveVm vm) {
        if (run(vm, "stop", "stop", Map.of())) {
            require(await(vm, "HA to stop", HA_DELAY, now -> !now.running()), vm, "stop");
        }
    }

    private static boolean isIgnoredShutdown(PveException failure) {
        return failure.says("VM quit/powerdown failed");
    }

    private UserError tooSlow(LiveVm vm, String detail) {
        return new UserError(
                FORCE_STOP_AFTER,
                "VM %d did not shut down within %d s%s. It was not cut off, since that may lose data"
                        .formatted(vm.id(), policy.time(downDelay(vm)).toSeconds(), detail),
                "Give it more time with startup.downDelaySeconds, or set forceStopAfter to cut it off");
    }

    /** Returns whether the request was only handed to HA. */
    private boolean run(LiveVm vm, String verb, String action, Map<String, ?> parameters) {
        ApiRequest request = ApiRequest.post(verb + " VM " + vm.id(), ApiPath.vm(vm.node(), vm.id(), "status", action))
                .with(parameters);
        return TaskId.parse(operation
                        .cluster()
                        .api()
                        .run(operation.context(), request)
                        .asText())
                .filter(task -> task.type().startsWith("ha"))
                .isPresent();
    }

    private boolean await(LiveVm vm, String what, Duration longest, Predicate<VmReader.Power> done) {
        return Retry.within(longest, Backoff.POLLING, operation.context())
                .await(
                        what + " VM " + vm.id(),
                        () -> done.test(operation.reader().power(vm)));
    }

    private static void require(boolean happened, LiveVm vm, String what) {
        if (!happened) {
            throw new UserError(
                    "VM %d did not %s. The task log of node %s tells why.".formatted(vm.id(), what, vm.node()));
        }
    }

    /** What the guest may be writing to that destroying the VM does not free. */
    private static List<String> survivingDestroy(LiveVm vm) {
        VmConfig config = vm.current();
        Stream<String> disks = config.drives().stream()
                .filter(drive -> !drive.isCdrom() && !drive.isReadOnly())
                .filter(drive -> !drive.isOwnedBy(vm.id()) && !drive.file().equals("none"))
                .map(Drive::file);
        Stream<String> devices = config.keys().stream()
                .filter(key -> !Slots.isDrive(key))
                .filter(key -> Slots.isNumbered(key, "virtiofs")
                        || !HostDevices.claimedBy(config.only(key::equals)).isEmpty());
        return Stream.concat(disks, devices).toList();
    }

    private static long downDelay(LiveVm vm) {
        return Long.parseLong(vm.config().get("startup", "down", "0"));
    }
}
