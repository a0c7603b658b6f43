package dev.pulumiproxmox.guest.preflight;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.guest.args.GuestPatterns;
import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.plan.DesiredGuest;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.guest.plan.StorageFacts;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks for privileges on a guest, which it may hold through its pool, and on what it uses. */
public abstract class GuestPrivileges {
    protected static final String AS_ROOT =
            "Log in with username root@pam and its password, or have an administrator set it and leave it out of the program";

    private final Preflight preflight;
    private final String guestPath;
    private final @Nullable String pool;

    /** For a guest as it is before the plan. */
    protected GuestPrivileges(Preflight preflight, DesiredGuest desired, LiveGuest<?> guest) {
        this.preflight = preflight;
        Integer id = desired.stage() == Stage.NOT_CREATED ? desired.args().vmId() : Integer.valueOf(guest.id());
        this.guestPath = id == null ? "/vms" : "/vms/" + id;
        this.pool = guest.config().get(GuestConfig.POOL);
    }

    /** What a clone needs beside the right to create a guest. {@code clone} is the guest as it will be made. */
    protected final void toClone(LiveGuest<?> source, LiveGuest<?> clone) {
        preflight.need("/vms/" + source.id(), "VM.Clone");
        // Proxmox asks this for the source's own NICs, whatever the program makes of them.
        source.config().keys().stream()
                .filter(key -> key.matches(GuestPatterns.NIC))
                .flatMap(slot -> Stream.ofNullable(source.config().options(slot).get("bridge")))
                .forEach(bridge -> preflight.needBridge(source.node(), bridge));
        clone.config().drives().stream()
                .filter(drive -> !drive.isCdrom())
                .flatMap(drive -> drive.storage().stream())
                .forEach(storage -> onStorage(storage, "Datastore.AllocateSpace"));
    }

    protected final void onGuest(String... privileges) {
        Stream.of(privileges)
                .filter(privilege -> !holds(privilege))
                .forEach(privilege -> preflight.need(grantPath(), privilege));
    }

    protected final boolean holds(String privilege) {
        return preflight.permissions().has(guestPath, privilege)
                || preflight.permissions().has(grantPath(), privilege);
    }

    /** A guest has the rights of its pool, which is the narrowest place to grant them to one that has no id yet. */
    protected final String grantPath() {

        return pool == null ? guestPath : "/pool/" + pool;
    }

    protected final void onStorage(String storage, String privilege) {
        if (!storage.equals(StorageFacts.UNKNOWN_STORAGE)) {
            preflight.need("/storage/" + storage, privilege);
        }
    }
}
