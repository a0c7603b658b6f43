package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.TaskId;
import dev.pulumiproxmox.pve.Watch;
import dev.pulumiproxmox.vm.config.LiveVm;
import java.time.Duration;
import java.util.Map;
import java.util.function.Predicate;

/** Starts, stops and reboots a VM, and returns once that has happened, also when HA does it in its own time. */
record PowerControl(VmReader reader, Duration patience) {
    private static final Duration LONGEST_SHUTDOWN = Duration.ofMinutes(1);
    /** HA's managers act every 10 s, and take a few rounds. */
    private static final Duration HA_DELAY = Duration.ofMinutes(2);

    private static final Duration REBOOT_GAP = Duration.ofSeconds(10);

    /** A guest gets a minute to shut down, or half of a shorter time limit. */
    static PowerControl of(VmReader reader, Call call) {
        return new PowerControl(
                reader,
                call.timeout()
                        .map(limit -> limit.dividedBy(2))
                        .filter(half -> half.compareTo(LONGEST_SHUTDOWN) < 0)
                        .orElse(LONGEST_SHUTDOWN));
    }

    void start(LiveVm vm, boolean awaitHa) {
        try {
            if (run(vm, "start", "start", Map.of()) && awaitHa) {
                require(await(vm, "HA to start", HA_DELAY, VmReader.Power::running), vm, "start");
            }
        } catch (PveException.TaskFailed failed) {
            if (!failed.says("already running")) throw failed;
        }
    }

    /** Proxmox itself stops a paused guest, which could not hear the request to shut down. */
    void stop(LiveVm vm) {
        Predicate<VmReader.Power> stopped = now -> !now.running();
        boolean byHa = run(
                vm, "shut down", "shutdown", Map.of("timeout", Math.max(1, patience.toSeconds()), "forceStop", true));
        if (!byHa || await(vm, "HA to shut down", patience.plus(HA_DELAY), stopped)) {
            return;
        }
        if (run(vm, "stop", "stop", Map.of())) {
            require(await(vm, "HA to stop", HA_DELAY, stopped), vm, "stop");
        }
    }

    void reboot(LiveVm vm) {
        long before = reader.power(vm).processId();
        Predicate<VmReader.Power> restarted = now -> now.running() && (before == 0 || now.processId() != before);
        try {
            run(
                    vm,
                    "reboot",
                    "reboot",
                    Map.of("timeout", Math.max(1, patience.multipliedBy(2).toSeconds())));
        } catch (PveException.OutcomeUnknown lost) {
            reader.cluster().api().awaitTasks(reader.watch(), vm.node(), vm.id());
            VmReader.Power now = reader.power(vm);
            if (now.running() && now.processId() == before) throw lost;
        } catch (PveException.Refused | PveException.TaskFailed failed) {
            // It may be half way through a reboot that a killed run asked for.
            if (!failed.says("not running") || !await(vm, "Proxmox to restart", REBOOT_GAP, restarted)) throw failed;
        }
        // The task ends while the VM is stopped: another one starts it.
        require(await(vm, "Proxmox to restart", HA_DELAY, restarted), vm, "start again after its reboot");
    }

    /** Returns whether the request was only handed to HA. */
    private boolean run(LiveVm vm, String verb, String action, Map<String, ?> parameters) {
        ApiRequest request = ApiRequest.post(verb + " VM " + vm.id(), ApiPath.vm(vm.node(), vm.id(), "status", action))
                .with(parameters);
        return TaskId.parse(reader.cluster().api().run(reader.watch(), request).asText())
                .filter(task -> task.type().startsWith("ha"))
                .isPresent();
    }

    private boolean await(LiveVm vm, String what, Duration longest, Predicate<VmReader.Power> done) {
        long start = System.nanoTime();
        while (!done.test(reader.power(vm))) {
            Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
            if (elapsed.compareTo(longest) > 0) {
                return false;
            }
            reader.watch().progress("waiting for %s VM %d (%ds)".formatted(what, vm.id(), elapsed.toSeconds()));
            reader.watch().pause(Watch.pauseAfter(elapsed), what + " VM " + vm.id());
        }
        return true;
    }

    private static void require(boolean happened, LiveVm vm, String what) {
        if (!happened) {
            throw new UserError(
                    "VM %d did not %s. The task log of node %s tells why.".formatted(vm.id(), what, vm.node()));
        }
    }
}
