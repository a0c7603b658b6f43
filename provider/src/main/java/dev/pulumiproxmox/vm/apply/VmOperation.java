package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.guest.apply.GuestOperation;
import dev.pulumiproxmox.guest.apply.GuestReader;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.vm.agent.GuestAgent;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.step.Write;

/** One call of the engine on a VM. */
public record VmOperation(Connection connection, Call call, CallContext context) implements GuestOperation<LiveVm> {
    /** The time limit starts now, so make one for each call. */
    public static VmOperation begin(Connection connection, Call call) {
        return new VmOperation(connection, call, connection.context(call));
    }

    @Override
    public VmOperation withoutDeadline() {
        return new VmOperation(connection, call, CallContext.NONE);
    }

    @Override
    public GuestKind kind() {
        return GuestKind.VM;
    }

    @Override
    public GuestReader<LiveVm> reader() {
        return new GuestReader<>(cluster(), context, GuestKind.VM, LiveVm::of);
    }

    public GuestAgent agent(LiveVm vm) {
        return new GuestAgent(cluster().api(), context, vm);
    }

    /** Sends a write that is no part of a plan. */
    void write(LiveVm vm, Write write) {
        write.send(vm, new VmStepRequests(this, false));
    }
}
