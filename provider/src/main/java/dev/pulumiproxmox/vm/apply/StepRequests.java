package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.guest.apply.LostVolumes;
import dev.pulumiproxmox.guest.step.FreedVolumes;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.vm.config.LiveVm;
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

    @Override
    public void warn(String text) {
        operation.context().warn(text);
    }

    @Override
    public LiveVm awaitMigration(LiveVm vm, String target) {
        return operation.reader().awaitMigration(vm, target);
    }
}
