package dev.pulumiproxmox.simulator.vm;

import static java.util.Objects.requireNonNull;

import dev.pulumiproxmox.simulator.access.Accounts;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.guest.Guest;
import dev.pulumiproxmox.simulator.task.Task;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The ways to end a VM's process. Each holds the file lock throughout, and applies what was pending. */
public record Stop(Cluster cluster, Task task) {
    private static final Duration POLL = Duration.ofMillis(100);

    public void stop(String node, int vmId, boolean skipLock) {
        end(node, vmId, skipLock, vm -> {});
    }

    public void shutDown(String node, int vmId, boolean skipLock, Optional<Long> timeout, boolean force) {
        end(node, vmId, skipLock, vm -> {
            if (!powersDown(vm, timeout)) {
                ApiError.failIf(!force, "VM quit/powerdown failed - got timeout");
                task.log("VM still running - terminating now with SIGTERM");
            }
        });
    }

    /** The task ends while the VM is off. Another one starts it again. */
    public void reboot(String node, int vmId, Optional<Long> timeout) {
        shutDown(node, vmId, false, timeout, false);
        cluster.timeline.later(
                cluster.settings.rebootGap,
                () -> cluster.tasks.fork(node, "qmstart", vmId, Accounts.ROOT, start -> new Start(cluster, start)
                        .run(node, vmId, false)));
    }

    private void end(String node, int vmId, boolean skipLock, Consumer<Vm> beforeKill) {
        cluster.locks.hold(task, vmId, () -> {
            Vm vm = cluster.vms.loadForProcess(node, vmId);
            if (!vm.isRunning()) {
                return;
            }
            if (!skipLock) {
                vm.checkLock();
            }
            task.simulateWork();
            beforeKill.accept(vm);
            sendToGuest(vm, Guest::kill);
            vm.guest = null;
            new PendingChanges(cluster, cluster.access.caller(task.upid().owner()), vm).apply();
        });
    }

    private boolean powersDown(Vm vm, Optional<Long> timeout) {
        var declared = Pattern.compile("down=(\\d+)").matcher(vm.value("startup"));
        long seconds = timeout.orElse(declared.find() ? Long.parseLong(declared.group(1)) : 60);
        var agent = new Agent(cluster, vm);
        if (vm.hasAgent() && agent.answers()) {
            agent.shutDown();
        } else {
            sendToGuest(vm, Guest::powerDown);
        }
        long deadline = cluster.timeline.millis() + seconds * 1000;
        while (vm.isRunning() && cluster.timeline.millis() < deadline) {
            task.sleep(POLL);
        }
        return seconds > 0 && !vm.isRunning();
    }

    private void sendToGuest(Vm vm, Consumer<Guest> order) {
        Guest guest = requireNonNull(vm.guest);
        try {
            cluster.timeline.withoutLock(() -> {
                order.accept(guest);
                return guest;
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
