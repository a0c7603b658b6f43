package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.Retry;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.step.FreedVolumes;
import dev.pulumiproxmox.vm.step.VmRequests;

/**
 * Sends the requests of steps to Proxmox, and takes the destructive ones through the gate.
 *
 * @param newVm whether this call has just made the VM, so that no one else can hold its volumes
 */
record StepRequests(VmOperation operation, boolean newVm) implements VmRequests {
    @Override
    public void send(ApiRequest request) {
        operation.cluster().api().run(operation.context(), request);
    }

    @Override
    public void sendHeavy(String node, ApiRequest request) {
        operation.cluster().api().runHeavy(operation.context(), node, request);
    }

    @Override
    public ApiRequest clear(ApiRequest request, LiveVm vm, FreedVolumes freed) {
        Gate gate = operation.gate();
        return gate.clear(request, LostVolumes.ofStep(gate, vm, freed, newVm));
    }

    @Override
    public ApiRequest clearSeedDisks(ApiRequest request) {
        return operation.gate().clearSeedDisks(request);
    }

    /** For a VM under HA the migration's task only files a request. While HA's own task runs, the VM is locked. */
    @Override
    public LiveVm awaitMigration(LiveVm vm, String target) {
        String purpose = "migrate VM " + vm.id() + " to node " + target;
        LiveVm arrived = new LiveVm(vm.id(), target, vm.running(), vm.config(), vm.current(), "");
        Retry idle = Retry.within(PowerControl.HA_DELAY, Backoff.POLLING, operation.context());
        while (true) {
            LiveVm now = operation.reader().reread(arrived);
            if (now.node().equals(target)) {
                return now;
            } else if (now.config().has("lock")) {
                idle.restartTime();
            } else if (idle.isLast()) {
                throw new UserError("HA did not " + purpose + ". Its rules may forbid that node; the task log of node "
                        + vm.node() + " tells.");
            }
            operation.context().progress("waiting for HA to " + purpose);
            idle.pause("HA to " + purpose);
        }
    }

    @Override
    public void warn(String text) {
        operation.context().warn(text);
    }
}
