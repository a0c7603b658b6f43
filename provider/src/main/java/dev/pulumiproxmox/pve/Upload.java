package dev.pulumiproxmox.pve;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import okhttp3.RequestBody;

/** One upload. If Proxmox drops it, it is repeated over each of its routes. */
record Upload(PveApi api, CallContext context, String node, VolumeId file, Payload payload) {
    /** A smaller upload ends before it could burden a node, so it does not queue behind clones. */
    private static final long HEAVY_BYTES = 16 << 20;

    /** A cluster under load has been seen to drop three uploads in four. */
    private static final int SMALL_ATTEMPTS = 25;

    private static final int LARGE_ATTEMPTS = 10;

    /**
     * Returns the route that worked.
     *
     * @param arrived tells whether an upload whose reply was lost has left the whole file
     */
    UploadRoutes.Route send(List<UploadRoutes.Route> routes, BooleanSupplier arrived) {
        String purpose = "upload " + file + " to node " + node;
        int attempts = payload.size() < HEAVY_BYTES ? SMALL_ATTEMPTS : LARGE_ATTEMPTS;
        List<UploadRoutes.Route> left = new ArrayList<>(routes);
        Retry retry = Retry.upTo(attempts, Backoff.linear(100), context);
        while (true) {
            UploadRoutes.Route route = left.remove(0);
            try {
                sendOnce(purpose, route);
                return route;
            } catch (PveException.Unreachable down) {
                if (route.endpoint() == null) throw down;
            } catch (PveException.OutcomeUnknown lost) {
                context.progress(purpose + ": the reply was lost, checking");
                boolean last = retry.isLast();
                retry.pause("Proxmox to " + purpose);
                if (arrived.getAsBoolean()) return route;
                if (last) throw gaveUp(purpose, attempts, lost);
                left.add(route);
            }
        }
    }

    private void sendOnce(String purpose, UploadRoutes.Route route) {
        ApiRequest request = ApiRequest.post(purpose, ApiPath.storage(route.node(), file.storage(), "upload"))
                .through(route.endpoint());
        RequestBody form = UploadForm.of(context, purpose, file, payload);
        if (payload.size() < HEAVY_BYTES) {
            api.uploadSmall(context, request, form);
        } else {
            api.uploadLarge(context, node, request, form);
        }
    }

    private PveException gaveUp(String purpose, int attempts, PveException last) {
        return new PveException.Unreachable(
                purpose,
                "it was cut off %d times (%s). Proxmox does so when the endpoint takes over 5 s to reach a busy node. Add the address of node %s to fallbackEndpoints, or use a shared storage"
                        .formatted(attempts, last.reason(), node));
    }
}
