package dev.pulumiproxmox.simulator.cluster;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.task.Task;

/** What the rest of the cluster keeps under a guest's id, and how that follows a guest of either kind. */
public record GuestReferences(Cluster cluster) {
    /** Called once the clone has its id. */
    public void cloned(ClusterGuest source, ClusterGuest clone) {
        cluster.firewalls.cloneGuest(source.id(), clone.id());
    }

    /** Frees the id of a guest whose creation or cloning failed. */
    public void abandoned(ClusterGuest guest) {
        cluster.firewalls.removeGuest(guest.id());
        cluster.vms.remove(guest);
    }

    /** Refuses to destroy a guest that is still referred to, unless the references are to be purged. */
    public void checkDestroy(ClusterGuest guest, boolean purge) {
        ApiError.failIf(
                cluster.ha.isConfigured(guest.id()) && !purge,
                "unable to remove " + guest.label() + " - used in HA resources and purge parameter not set.");
        ApiError.failIf(
                !guest.replicatedTo().isEmpty() && !purge,
                "There is a replication job '%1$d-0' for guest '%1$d' - Please remove that first."
                        .formatted(guest.id()));
    }

    /** Frees the id of a guest whose volumes are gone. */
    public void destroyed(Task task, ClusterGuest guest, boolean purge) {
        cluster.firewalls.removeGuest(guest.id());
        cluster.access.pools().assign(guest.id(), null);
        cluster.access.acl().forget("/vms/" + guest.id());
        if (purge) {
            task.log("purging " + guest.label() + " from related configurations..");
            cluster.backupJobs.purge(guest.id());
            cluster.ha.sid(guest.id()).ifPresent(sid -> {
                cluster.ha.remove(sid, true);
                task.log("NOTE: removed " + guest.label() + " from HA resource configuration.");
            });
        }
        cluster.vms.remove(guest);
    }
}
