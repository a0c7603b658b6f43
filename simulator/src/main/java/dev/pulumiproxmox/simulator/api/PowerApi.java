package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.integer;

import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.ha.HaManager;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.task.Task;
import dev.pulumiproxmox.simulator.vm.Start;
import dev.pulumiproxmox.simulator.vm.Stop;
import dev.pulumiproxmox.simulator.vm.Vm;
import dev.pulumiproxmox.simulator.vm.VmStatus;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Starting and stopping VMs. For a VM that HA manages, the task only files a request and ends at once. */
final class PowerApi {
    private PowerApi() {}

    static void register(Router router) {
        Schema timed = Schema.of("timeout", integer().min(0));
        Schema unlocked = new Schema().flags("skiplock");
        router.on("GET", Router.VM + "/status/current")
                .needsOnVm("VM.Audit")
                .returns(call -> VmStatus.current(call.cluster(), call.vm()));
        action(router, "start", new Schema().including(timed).including(unlocked), PowerApi::start);
        action(
                router,
                "stop",
                new Schema()
                        .flags("keepActive overrule-shutdown")
                        .including(timed)
                        .including(unlocked),
                PowerApi::stop);
        action(
                router,
                "shutdown",
                new Schema().flags("keepActive forceStop").including(timed).including(unlocked),
                PowerApi::shutDown);
        action(router, "reboot", timed, PowerApi::reboot);
        action(router, "reset", unlocked, call -> whileRunning(call, "qmreset", vm -> {}));
        action(router, "suspend", unlocked, call -> whileRunning(call, "qmpause", vm -> vm.pause(true)));
        action(router, "resume", unlocked, call -> whileRunning(call, "qmresume", vm -> vm.pause(false)));
    }

    static String start(Call call) {
        return start(call, GuestKind.VM, task -> new Start(call.cluster(), task)
                .run(call.node(), call.vmId(), call.isOn("skiplock")));
    }

    /** Runs the work in a task, unless HA manages the guest. */
    static String start(Call call, GuestKind kind, Consumer<Task> work) {
        return call.cluster().ha.manages(call.vmId())
                ? viaHa(call, kind, "start", ha -> ha.request(call.vmId(), "started"))
                : call.forkForVm(kind.task("start"), work);
    }

    private static String stop(Call call) {
        return stop(call, GuestKind.VM, task -> new Stop(call.cluster(), task)
                .stop(call.node(), call.vmId(), call.isOn("skiplock")));
    }

    static String stop(Call call, GuestKind kind, Consumer<Task> work) {
        if (call.cluster().ha.manages(call.vmId())) {
            if (call.isOn("overrule-shutdown")) {
                throw ApiError.badParameter("overrule-shutdown", "Not applicable for HA resources.");
            }
            return viaHa(call, kind, "stop", ha -> ha.stop(call.vmId(), 0));
        }
        return call.forkForVm(kind.task("stop"), task -> {
            for (Task other : call.cluster().tasks.about(call.vmId())) {
                if (call.isOn("overrule-shutdown")
                        && other.isRunning()
                        && other.upid().type().equals(kind.task("shutdown"))) {
                    task.log("overruled " + kind.task("shutdown") + " tasks: " + other.upid());
                    other.interrupt();
                }
            }
            work.accept(task);
        });
    }

    private static String shutDown(Call call) {
        boolean paused =
                call.cluster().vms.find(call.vmId()).filter(Vm::isPaused).isPresent();
        ApiError.failIf(paused && !call.isOn("forceStop"), "VM is paused - cannot shutdown");
        Optional<Long> timeout = paused ? Optional.of(0L) : call.findNumber("timeout");
        return shutDown(call, GuestKind.VM, task -> new Stop(call.cluster(), task)
                .shutDown(call.node(), call.vmId(), call.isOn("skiplock"), timeout, call.isOn("forceStop")));
    }

    static String shutDown(Call call, GuestKind kind, Consumer<Task> work) {
        long seconds = call.findNumber("timeout").orElse(HaManager.DEFAULT_TIMEOUT);
        return call.cluster().ha.manages(call.vmId())
                ? viaHa(call, kind, "stop", ha -> ha.stop(call.vmId(), seconds))
                : call.forkForVm(kind.task("shutdown"), work);
    }

    private static String reboot(Call call) {
        ApiError.failIf(running(call).isPaused(), "VM is paused - cannot shutdown");
        return call.forkForVm("qmreboot", task -> new Stop(call.cluster(), task)
                .reboot(call.node(), call.vmId(), call.findNumber("timeout")));
    }

    private static String whileRunning(Call call, String type, Consumer<Vm> change) {
        Vm vm = running(call);
        return call.forkForVm(type, task -> call.cluster().locks.hold(task, vm.id(), () -> {
            if (!call.isOn("skiplock")) {
                vm.checkLock();
            }
            task.simulateWork();
            change.accept(vm);
        }));
    }

    private static Vm running(Call call) {
        Vm vm = call.cluster().vms.loadForProcess(call.node(), call.vmId());
        ApiError.failIf(!vm.isRunning(), "VM " + vm.id() + " not running");
        return vm;
    }

    private static String viaHa(Call call, GuestKind kind, String verb, Consumer<HaManager> request) {
        return call.forkForVm("ha" + verb, task -> {
            task.log("Requesting HA " + verb + " for " + kind.label() + " " + call.vmId());
            task.simulateWork();
            request.accept(new HaManager(call.cluster()));
        });
    }

    private static void action(Router router, String name, Schema parameters, Function<Call, String> handler) {
        action(router, GuestKind.VM, name, parameters, handler);
    }

    static void action(Router router, GuestKind kind, String name, Schema parameters, Function<Call, String> handler) {
        router.on("POST", Router.guest(kind) + "/status/" + name)
                .needsOnVm("VM.PowerMgmt")
                .takes(parameters)
                .returns(call -> {
                    call.reserveForRoot("skiplock keepActive");
                    return handler.apply(call);
                });
    }
}
