package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.guest.Marker;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.Parallel;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.vm.config.LiveVm;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** The VMs whose {@link Marker} can go once the engine has saved this run's results. */
public final class MarkedVms {
    private static final int ATTEMPTS = 3;
    private static final int PARALLEL_WRITES = 8;

    /** The engine waits 5 s for a plugin to close. */
    private static final long LONGEST_MILLIS = 4_500;

    private final Map<Integer, LiveVm> vms = new ConcurrentHashMap<>();

    public static MarkedVms of(Connection connection) {
        return connection.memory().shared(MarkedVms.class, MarkedVms::new);
    }

    void add(LiveVm vm) {
        vms.put(vm.id(), vm);
    }

    /** A marker that stays for want of time does no harm, and the VM's next update clears it. */
    public void clearAll(Connection connection) {
        if (vms.isEmpty()) return;

        List<LiveVm> all = List.copyOf(vms.values());
        vms.clear();
        CompletableFuture.runAsync(
                        () -> Parallel.forEach(
                                all, PARALLEL_WRITES, vm -> clear(connection.cluster(), CallContext.NONE, vm)),
                        job -> new Thread(job).start())
                .orTimeout(LONGEST_MILLIS, TimeUnit.MILLISECONDS)
                .exceptionally(unwritten -> null)
                .join();
    }

    /** Takes the marker off now, and keeps whatever else the description holds by then. */
    public static LiveVm clear(VmOperation operation, LiveVm marked) {
        return clear(operation.cluster(), operation.context(), marked);
    }

    private static LiveVm clear(Cluster cluster, CallContext context, LiveVm marked) {
        VmReader reader = new VmReader(cluster, context);
        LiveVm vm = marked.digest().isEmpty() ? reader.reread(marked) : marked;
        for (int attempt = 1; vm.config().has(Marker.KEY); attempt++) {
            String description = vm.config().get("description");
            ApiRequest request = ApiRequest.put(
                            "take the marker off VM " + vm.id(), ApiPath.vm(vm.node(), vm.id(), "config"))
                    .with(description == null ? Map.of("delete", "description") : Map.of("description", description))
                    .with("digest", vm.digest());
            try {
                cluster.api().write(context, request);
                return vm.with(Marker.KEY, null).withoutDigest();
            } catch (PveException failure) {
                if (attempt == ATTEMPTS) throw failure;
                vm = reader.reread(vm);
            }
        }
        return vm;
    }
}
