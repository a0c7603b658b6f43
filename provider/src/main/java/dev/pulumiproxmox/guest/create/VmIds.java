package dev.pulumiproxmox.guest.create;

import dev.pulumiproxmox.config.RunMemory;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.DatacenterOptions;
import dev.pulumiproxmox.pve.Retry;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;

/** Hands out the automatic VMIDs of one run, each once, and within the datacenter's {@code next-id} range. */
public final class VmIds {
    private static final PropertyPath VM_ID = PropertyPath.of("vmId");

    private final Set<Integer> claimed = ConcurrentHashMap.newKeySet();
    private final Set<Integer> owners = ConcurrentHashMap.newKeySet();
    private final Map<Integer, Call> declaredBy = new ConcurrentHashMap<>();

    /** Those that a create is about to ask for, or is asking for. */
    private final Set<Integer> inUse = ConcurrentHashMap.newKeySet();

    private final ReentrantLock asking = new ReentrantLock();

    /** VMs and containers share their ids. */
    public static VmIds of(RunMemory memory) {
        return memory.shared(VmIds.class, VmIds::new);
    }

    /** Keeps automatic ids off one that a resource declares, and refuses one that another resource of this run has. */
    public void declare(int vmId, Call call, Problems problems) {
        Call first = declaredBy.putIfAbsent(vmId, call);
        if (first != null && !first.urn().equals(call.urn())) {
            problems.error(
                    VM_ID, "the resource " + first.name() + " declares " + vmId + " too", "Give each guest its own id");
        } else if (first == null && !claimed.add(vmId)) {
            problems.error(
                    VM_ID,
                    "an earlier guest of this run declares no id, and gets " + vmId + " as the next free one",
                    "Declare a vmId for that guest too, or choose a higher one here");
        }
    }

    /** Keeps automatic ids off one that names the owner of a volume. */
    public void passOver(int vmId) {
        owners.add(vmId);
    }

    /** Fails a preview that creates more guests than the range has room for, as far as the range can be seen. */
    public void claimInPreview(Cluster cluster, CallContext context) {
        claimBelow(
                Objects.requireNonNullElse(
                        DatacenterOptions.of(cluster, context).idLimit(), Integer.MAX_VALUE),
                cluster,
                context,
                false);
    }

    /**
     * Returns an id, to be given to {@link #release} once Proxmox has answered the create.
     *
     * @param lostRace whether someone else has just taken the last one
     */
    public int claim(Cluster cluster, CallContext context, boolean lostRace) {
        Integer limit = DatacenterOptions.of(cluster, context).idLimit();
        return limit != null ? claimBelow(limit, cluster, context, lostRace) : claimOffered(cluster, context);
    }

    public void release(int id) {
        inUse.remove(id);
    }

    private int claimBelow(int limit, Cluster cluster, CallContext context, boolean fresh) {
        int id = fresh ? cluster.nextId().fresh(context) : cluster.nextId().get(context);
        Set<Integer> taken =
                (fresh ? cluster.vms().fresh(context) : cluster.vms().get(context)).keySet();
        while (id < limit && (taken.contains(id) || owners.contains(id) || !claimed.add(id))) {
            id++;
        }
        if (id < limit) {
            return id;
        } else if (!fresh) {
            // This run may have destroyed a guest since it read the list.
            return claimBelow(limit, cluster, context, true);
        }
        throw new UserError(
                VM_ID,
                "the datacenter's next-id range, which ends below " + limit + ", has no free id left",
                "Declare a vmId, or widen the range under Datacenter > Options");
    }

    /** Where the range is hidden, only an id that Proxmox offers is surely in it, and it offers one until that is taken. */
    private int claimOffered(Cluster cluster, CallContext context) {
        while (!asking.tryLock()) {
            context.pause(Duration.ofMillis(50), "a free VMID");
        }
        try {
            Retry retry = Retry.upTo(Integer.MAX_VALUE, Backoff.POLLING, context);
            Set<Integer> awaited = Set.copyOf(inUse);
            int offered = cluster.nextId().fresh(context);
            while (awaited.contains(offered)) {
                retry.pause("a free VMID");
                awaited = Set.copyOf(inUse);
                offered = cluster.nextId().fresh(context);
            }
            // Proxmox goes on offering an id that the program declares for a later guest, so that one must be passed
            // over.
            int id = !owners.contains(offered) && claimed.add(offered)
                    ? offered
                    : claimBelow(Integer.MAX_VALUE, cluster, context, false);
            inUse.add(id);
            return id;
        } finally {
            asking.unlock();
        }
    }
}
