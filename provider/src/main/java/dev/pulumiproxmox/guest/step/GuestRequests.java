package dev.pulumiproxmox.guest.step;

import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.pve.ApiRequest;

/** Sends a step's requests. Each returns once the task that it starts, if any, has ended. */
public interface GuestRequests<G extends LiveGuest<G>> {
    void send(ApiRequest request);

    /** For a request that copies disks. A node takes only a few of those at a time. */
    void sendHeavy(String node, ApiRequest request);

    /** Returns the request ready to send, unless the gate refuses that the guest lose those volumes. */
    ApiRequest clear(ApiRequest request, G guest, FreedVolumes freed);

    /** Returns the guest once it is on the target node. */
    G awaitMigration(G guest, String target);

    void warn(String text);
}
