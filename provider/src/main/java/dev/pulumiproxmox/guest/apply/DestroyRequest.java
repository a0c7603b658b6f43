package dev.pulumiproxmox.guest.apply;

import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.PveException;

/**
 * Destroys a stopped guest, and decides what becomes of the HA rules and backup jobs that name its id.
 *
 * @param idStays whether the program gives the id to a successor, which those rules and jobs should then cover
 */
record DestroyRequest(GuestOperation<?> operation, LiveGuest<?> guest, boolean idStays) {
    private static final ApiPath HA_RESOURCES = ApiPath.of("cluster", "ha", "resources");

    /** Volumes that it does not hold are left alone. */
    void send(Gate.Loss loss) {
        if (!idStays && operation.memory().takeLeftInHaRules(guest.id())) {
            // A purge edits the rules only of a guest that is in HA. The next guest with this id would inherit them.
            ApiRequest add = ApiRequest.post("prepare to take " + guest.title() + " out of its HA rules", HA_RESOURCES);
            operation
                    .cluster()
                    .api()
                    .run(operation.context(), add.with("sid", guest.id()).with("state", "ignored"));
        }
        try {
            send(loss, !idStays);
        } catch (PveException.Refused refused) {
            // Only a purge takes an HA resource or a replication job along.
            if (refused.says("used in HA resources") && mayLeaveHa()) {
                leaveHa();
                send(loss);
            } else if (refused.says("used in HA resources") || refused.says("replication job")) {
                send(loss, true);
            } else {
                throw refused;
            }
        }
    }

    boolean mayLeaveHa() {
        return operation.cluster().permissions().get(operation.context()).has("/", "Sys.Console");
    }

    void leaveHa() {
        boolean keepsRules = idStays
                && operation.cluster().version().get(operation.context()).canKeepHaRules();
        ApiRequest request = ApiRequest.delete("take " + guest.title() + " out of HA", HA_RESOURCES.resolve(guest.id()))
                .with("purge", keepsRules ? false : null);
        operation.cluster().api().run(operation.context(), operation.gate().clearObject(request));
    }

    /** It counts as a heavy request, because Proxmox leaves a disk behind when it times out on the lock of its storage. */
    private void send(Gate.Loss loss, boolean purge) {
        ApiRequest request =
                ApiRequest.delete("destroy " + guest.title(), guest.path()).with("purge", purge);
        operation
                .cluster()
                .api()
                .runHeavy(operation.context(), guest.node(), operation.gate().clear(request, loss));
    }
}
