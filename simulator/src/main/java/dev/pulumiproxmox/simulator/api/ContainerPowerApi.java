package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.integer;

import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.container.Container;
import dev.pulumiproxmox.simulator.container.ContainerPower;
import dev.pulumiproxmox.simulator.container.ContainerStatus;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.task.Task;
import dev.pulumiproxmox.simulator.vm.VmStatus;
import java.util.Optional;
import java.util.function.Function;

/** Starting and stopping containers. Unlike for a VM, asking for the state that it is in is an error. */
final class ContainerPowerApi {
    private ContainerPowerApi() {}

    static void register(Router router) {
        Schema timed = Schema.of("timeout", integer().min(0));
        router.on("GET", Router.CONTAINER + "/status/current")
                .needsOnVm("VM.Audit")
                .returns(call -> ContainerStatus.listed(call.cluster(), call.container())
                        .with("ha", VmStatus.ha(call.cluster(), call.vmId())));
        router.on("GET", Router.CONTAINER + "/interfaces")
                .needsOnVm("VM.Audit")
                .returns(call -> running(call).map(Container::interfaces).orElse(null));
        action(router, "start", new Schema().flags("skiplock debug"), ContainerPowerApi::start);
        action(router, "stop", new Schema().flags("skiplock overrule-shutdown"), ContainerPowerApi::stop);
        action(router, "shutdown", new Schema().flags("forceStop").including(timed), ContainerPowerApi::shutDown);
        action(router, "reboot", timed, ContainerPowerApi::reboot);
    }

    static String start(Call call) {
        ApiError.failIf(running(call).isPresent(), "CT " + call.vmId() + " already running");
        return PowerApi.start(
                call, GuestKind.CONTAINER, task -> power(call, task).start(call.isOn("skiplock")));
    }

    private static String stop(Call call) {
        requireRunning(call, "CT");
        return PowerApi.stop(
                call, GuestKind.CONTAINER, task -> power(call, task).stop(call.isOn("skiplock")));
    }

    private static String shutDown(Call call) {
        requireRunning(call, "CT");
        return PowerApi.shutDown(
                call, GuestKind.CONTAINER, task -> power(call, task).shutDown(timeout(call), call.isOn("forceStop")));
    }

    private static String reboot(Call call) {
        requireRunning(call, "VM");
        return call.forkForVm("vzreboot", task -> power(call, task).reboot(timeout(call)));
    }

    private static void requireRunning(Call call, String calledBy) {
        ApiError.failIf(running(call).isEmpty(), calledBy + " " + call.vmId() + " not running");
    }

    /** These calls look for a process, and take a container that is missing for a stopped one. */
    private static Optional<Container> running(Call call) {
        return call.cluster()
                .vms
                .findContainer(call.vmId())
                .filter(container -> container.node().equals(call.node()) && container.isRunning());
    }

    private static long timeout(Call call) {
        return call.findNumber("timeout").orElse(ContainerPower.DEFAULT_TIMEOUT);
    }

    private static ContainerPower power(Call call, Task task) {
        return new ContainerPower(call.cluster(), task, call.node(), call.vmId());
    }

    private static void action(Router router, String name, Schema parameters, Function<Call, String> handler) {
        PowerApi.action(router, GuestKind.CONTAINER, name, parameters, handler);
    }
}
