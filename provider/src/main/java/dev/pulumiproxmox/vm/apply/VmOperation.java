package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.config.RunMemory;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.guest.ShutdownPolicy;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.vm.agent.GuestAgent;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.step.Write;

/**
 * What one call of the engine on a VM works with: the cluster, the deadline, the gate and the ways to read and write.
 *
 * @param context bounds every wait by the call's time limit and by Ctrl-C
 */
public record VmOperation(Connection connection, Call call, CallContext context) {
    /** The time limit starts now, so make one for each call. */
    public static VmOperation begin(Connection connection, Call call) {
        return new VmOperation(connection, call, connection.context(call));
    }

    /** For the few requests that must still be sent after a cancellation or a timeout. */
    VmOperation withoutDeadline() {
        return new VmOperation(connection, call, CallContext.NONE);
    }

    public Cluster cluster() {
        return connection.cluster();
    }

    public RunMemory memory() {
        return connection.memory();
    }

    public Gate gate() {
        return Gate.of(connection, call, context);
    }

    public VmReader reader() {
        return new VmReader(cluster(), context);
    }

    public GuestAgent agent(LiveVm vm) {
        return new GuestAgent(cluster().api(), context, vm);
    }

    public Preflight newPreflight() {
        return new Preflight(cluster(), context, memory());
    }

    /** Waits for the tasks that are running on the VM. */
    public void awaitTasks(LiveVm vm) {
        cluster().api().awaitTasks(context, vm.node(), vm.id());
    }

    /** @param args the program's inputs, or the stored ones of a VM that has left the program */
    PowerControl power(VmArgs args) {
        Integer downDelay = args.startup() == null ? null : args.startup().downDelaySeconds();
        return new PowerControl(this, ShutdownPolicy.of(args.forceStopAfter(), downDelay, call));
    }

    /** Sends a write that is no part of a plan. */
    void write(LiveVm vm, Write write) {
        write.send(vm, new StepRequests(this, false));
    }
}
