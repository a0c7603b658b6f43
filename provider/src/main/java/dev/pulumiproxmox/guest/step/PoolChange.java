package dev.pulumiproxmox.guest.step;

import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.PveException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts a guest in a pool, or takes it out of one. Null stands for no pool. */
public final class PoolChange {
    private PoolChange() {}

    public static <G extends LiveGuest<G>> G run(
            G guest, @Nullable String from, @Nullable String to, Consumer<ApiRequest> send) {
        ApiRequest request = ApiRequest.put(
                        to == null
                                ? "take " + guest.title() + " out of its pool"
                                : "put " + guest.title() + " in pool " + to,
                        ApiPath.of("pools"))
                .with("poolid", to == null ? from : to)
                .with("vms", guest.id())
                .with(to == null ? "delete" : "allow-move", true);
        try {
            send.accept(request);
        } catch (PveException.Refused refused) {
            if (!refused.says(to == null ? "is not a pool member" : "is already a pool member")) throw refused;
        }
        return guest.with(GuestConfig.POOL, to);
    }
}
