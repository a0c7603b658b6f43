package dev.pulumiproxmox.guest.apply;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.config.RunMemory;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.guest.args.GuestArgs;
import dev.pulumiproxmox.guest.args.Startup;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.guest.state.GuestHistory;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.PveException;

/** What one call of the engine on a guest works with: the cluster, the deadline, the gate and the ways to read and write. */
public interface GuestOperation<G extends LiveGuest<G>> {
    Connection connection();

    Call call();

    /** Bounds every wait by the call's time limit and by Ctrl-C. */
    CallContext context();

    GuestKind kind();

    GuestReader<G> reader();

    /** For the few requests that must still be sent after a cancellation or a timeout. */
    GuestOperation<G> withoutDeadline();

    default Cluster cluster() {
        return connection().cluster();
    }

    default RunMemory memory() {
        return connection().memory();
    }

    default Gate gate() {
        return Gate.of(connection(), call(), context());
    }

    default Preflight newPreflight() {
        return new Preflight(cluster(), context(), memory());
    }

    /** Waits for the tasks that are running on the guest. */
    default void awaitTasks(LiveGuest<?> guest) {
        cluster().api().awaitTasks(context(), guest.node(), guest.id());
    }

    default GuestHistory history(int vmId) {
        return new TaskHistory(cluster(), context(), kind(), vmId);
    }

    /** The guest's power, under the policy of the program's inputs, or of the stored ones if it has left the program. */
    default PowerControl power(GuestArgs args) {
        Startup startup = args.startup();
        return new PowerControl(
                this,
                ShutdownPolicy.of(args.forceStopAfter(), startup == null ? null : startup.downDelaySeconds(), call()));
    }

    /** Reads the guest once more after a failure, so that state tells what was done. If that fails too, the last read stands. */
    default G readAfterFailure(G guest) {
        try {
            return withoutDeadline().reader().rereadWithPower(guest);
        } catch (PveException | UserError unseen) {
            call().progress(guest.title() + " could not be read after the failure");
            return guest;
        }
    }

    /** Whether a marker can be added to the guest's description. */
    default boolean mayMark(LiveGuest<?> guest) {
        return Marker.fitsAfter(guest.config().storedDescription(guest.config().get("description"), null))
                && cluster().permissions().get(context()).has("/vms/" + guest.id(), "VM.Config.Options");
    }
}
