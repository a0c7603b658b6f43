package dev.pulumiproxmox.simulator.access;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.schema.Formats;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resource pools. Membership is kept here, by id, whether or not such a VM exists. */
public final class Pools {
    private final Map<String, Pool> pools = new TreeMap<>();
    private final Map<Integer, String> poolOfVm = new HashMap<>();

    public static final class Pool {
        public final Set<Integer> vms = new TreeSet<>();
        public final Set<String> storages = new TreeSet<>();
        public @Nullable String comment;
    }

    public Map<String, Pool> all() {
        return pools;
    }

    public Pool get(String id) {
        return Optional.ofNullable(pools.get(id))
                .orElseThrow(() -> ApiError.failure("pool '" + id + "' does not exist"));
    }

    /** Create and clone report a missing pool as a lack of permission. */
    public void requireUsable(@Nullable String id) {
        if (id != null && !pools.containsKey(id)) {
            throw ApiError.forbidden("pool '" + id + "' does not exist");
        }
    }

    public @Nullable String of(int vmId) {
        return poolOfVm.get(vmId);
    }

    /** Puts a VM in one pool, or in none. */
    public void assign(int vmId, @Nullable String id) {
        String old = poolOfVm.remove(vmId);
        if (old != null) {
            get(old).vms.remove(vmId);
        }
        if (id != null && pools.containsKey(id)) {
            get(id).vms.add(vmId);
            poolOfVm.put(vmId, id);
        }
    }

    /** The pools whose rights extend to an ACL path. */
    List<String> withVolume(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        if (path.startsWith("/vms/") && Formats.VMID.problem(name) == null) {
            return Stream.ofNullable(of(Integer.parseInt(name))).toList();
        }
        return path.startsWith("/storage/")
                ? pools.keySet().stream()
                        .filter(id -> get(id).storages.contains(name))
                        .toList()
                : List.of();
    }
}
