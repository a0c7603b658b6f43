package dev.pulumiproxmox.guest.apply;

import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.step.FreedVolumes;
import dev.pulumiproxmox.guest.step.GuestRequests;
import dev.pulumiproxmox.pve.ApiRequest;

/**
 * Sends the requests of steps to Proxmox, and takes the destructive ones through the gate.
 */
public class StepRequests<G extends LiveGuest<G>> implements GuestRequests<G> {
    protected final GuestOperation<G> operation;

    /** Whether this call has just made the guest, so that no one else can hold its volumes. */
    private final boolean isNew;

    public StepRequests(GuestOperation<G> operation, boolean isNew) {
        this.operation = operation;
        this.isNew = isNew;
    }

    @Override
    public void send(ApiRequest request) {
        operation.cluster().api().run(operation.context(), request);
    }

    @Override
    public void sendHeavy(String node, ApiRequest request) {
        operation.cluster().api().runHeavy(operation.context(), node, request);
    }

    @Override
    public ApiRequest clear(ApiRequest request, G guest, FreedVolumes freed) {
        Gate gate = operation.gate();
        return gate.clear(request, LostVolumes.ofStep(gate, guest, freed, isNew));
    }

    @Override
    public void warn(String text) {
        operation.context().warn(text);
    }

    @Override
    public G awaitMigration(G guest, String target) {
        return operation.reader().awaitMigration(guest, target);
    }
}
