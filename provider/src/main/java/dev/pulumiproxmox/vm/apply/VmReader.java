package dev.pulumiproxmox.vm.apply;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.DatacenterOptions;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Retry;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.pve.VolumeOwners;
import dev.pulumiproxmox.settings.TagCase;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds and reads VMs. Only a fresh answer ever decides that one is gone. */
public final class VmReader {
    /** How long a lock may outlast the tasks that we can see. */
    private static final int LOCK_POLLS = 20;

    private final Cluster cluster;
    private final CallContext context;

    VmReader(Cluster cluster, CallContext context) {
        this.cluster = cluster;
        this.context = context;
    }

    /**
     * A VM's power as its node reports it now.
     *
     * @param runState QEMU's word for what a running VM is doing
     */
    public record Power(boolean running, long processId, String runState, boolean underHa) {
        boolean isPaused() {
            return runState.equals("paused") || runState.equals("suspended");
        }

        boolean hasNeverRun() {
            return runState.equals("prelaunch");
        }
    }

    /** The VM with this id wherever it is, shown as stopped; empty if the id is free or a container's. */
    public Optional<LiveVm> find(int id) {
        SortedMap<Integer, Listed.Vm> listing = cluster.vms().get(context);
        for (int attempt = 1; ; attempt++) {
            Listed.Vm listed = listing.get(id);
            try {
                if (listed != null && listed.qemu()) {
                    return Optional.of(read(listed.node(), id).with(VmConfig.POOL, listed.pool()));
                } else if (attempt > 1 && (listed != null || cluster.isIdFree(context, id))) {
                    return Optional.empty();
                } else if (attempt > 2) {
                    throw new UserError(
                            "VM %d exists, but this login may not see it. Grant VM.Audit on /vms/%d or on its pool."
                                    .formatted(id, id));
                }
            } catch (PveException.Refused refused) {
                if (attempt > 3 || !(refused.vmNotOnNode() || refused.forbidden())) throw refused;
            } catch (PveException.Unreachable unreachable) {
                // HA may have restarted it elsewhere by now.
                Listed.Vm now = cluster.vms().fresh(context).get(id);
                if (attempt > 1 || now == null || listed == null || now.node().equals(listed.node())) throw unreachable;
            }
            listing = cluster.vms().fresh(context);
        }
    }

    /** The cluster's list shows a pool only to those who may audit it, so for the others it is the one last known. */
    public LiveVm presumingPool(LiveVm vm, @Nullable String known) {
        boolean hidden = known != null
                && !vm.config().has(VmConfig.POOL)
                && !cluster.permissions().get(context).has("/pool/" + known, "Pool.Audit");
        return hidden ? vm.with(VmConfig.POOL, known) : vm;
    }

    /** Waits for this login's creates and clones, such as those of a run that died. Returns the nodes that answered. */
    public List<String> awaitOwnCreates() {
        List<String> answered = new ArrayList<>();
        for (Listed.Node node : cluster.nodes().get(context).values()) {
            try {
                if (node.online()) {
                    cluster.api().awaitOwnTasks(context, node.name(), "qmclone", "qmcreate");
                    answered.add(node.name());
                }
            } catch (PveException.Unreachable down) {
                context.progress("node " + node.name() + " does not answer");
            }
        }
        return answered;
    }

    /** The same VM again, also if it has moved. Its power and pool are taken to be unchanged. */
    public LiveVm reread(LiveVm vm) {
        LiveVm now;
        try {
            now = read(vm.node(), vm.id()).with(VmConfig.POOL, vm.config().get(VmConfig.POOL));
        } catch (PveException.Refused refused) {
            if (!refused.vmNotOnNode()) throw refused;
            now = find(vm.id())
                    .map(found -> found.with(VmConfig.POOL, vm.config().get(VmConfig.POOL)))
                    .orElseThrow(() -> vanished(vm.id()));
        }
        if (!vm.config().uuid().isEmpty() && !now.config().isMachine(vm.config().uuid())) {
            throw vanished(vm.id());
        }
        return now.withRunning(vm.running());
    }

    public LiveVm rereadWithPower(LiveVm vm) {
        return withPower(reread(vm));
    }

    /** The VM once no task holds it. */
    public LiveVm unlocked(LiveVm vm) {
        LiveVm now = vm;
        Retry retry = Retry.upTo(LOCK_POLLS, Backoff.linear(50), context);
        while (now.config().has("lock")) {
            String lock = now.config().values().get("lock");
            refuseIfHibernated(now);
            if (retry.isLast()) {
                throw new UserError(
                        "VM %d is locked (%s). Run again when that has ended; if nothing is running, `qm unlock %d` clears the lock."
                                .formatted(vm.id(), lock, vm.id()));
            }
            context.progress("waiting for the " + lock + " lock of VM " + vm.id());
            if (!cluster.api().awaitTasks(context, now.node(), now.id())) {
                cluster.api().awaitOwnTasks(context, now.node(), "qmclone");
            }
            retry.pause("the " + lock + " lock of VM " + vm.id());
            now = reread(now);
        }
        return now;
    }

    public static void refuseIfHibernated(LiveVm vm) {
        if (isHibernated(vm)) {
            throw new UserError(
                    "VM %d is hibernated, and Proxmox lets nothing change it. Resume it first.".formatted(vm.id()));
        }
    }

    /** This lock belongs to no task, and lasts. */
    static boolean isHibernated(LiveVm vm) {
        return "suspended".equals(vm.config().get("lock"));
    }

    public Power power(LiveVm vm) {
        JsonNode status = cluster.api()
                .get(
                        context,
                        ApiRequest.get(
                                "read the status of VM " + vm.id(),
                                ApiPath.vm(vm.node(), vm.id(), "status", "current")));
        return new Power(
                status.path("status").asText().equals("running"),
                status.path("pid").asLong(),
                status.path("qmpstatus").asText(),
                status.path("ha").path("managed").asBoolean());
    }

    /** A migration that ends meanwhile is followed. */
    public LiveVm withPower(LiveVm vm) {
        try {
            return vm.withRunning(power(vm).running());
        } catch (PveException.Refused refused) {
            if (!refused.vmNotOnNode()) throw refused;
            LiveVm moved = reread(vm);
            return moved.withRunning(power(moved).running());
        }
    }

    /** As {@link #withPower}, from one list for all the VMs of a node. */
    public LiveVm withListedPower(LiveVm vm) {
        Listed.NodeVm listed = cluster.vmsOn(vm.node()).get(context).get(vm.id());
        return listed == null ? withPower(vm) : vm.withRunning(listed.status().equals("running"));
    }

    /** One request tells the running values, the pending ones and the digest. */
    public LiveVm read(String node, int id) {
        Map<String, String> config = new HashMap<>();
        Map<String, String> current = new HashMap<>();
        for (JsonNode entry : cluster.api()
                .get(context, ApiRequest.get("read VM " + id + " on node " + node, ApiPath.vm(node, id, "pending")))) {
            String key = entry.path("key").asText();
            JsonNode wanted = entry.path(entry.hasNonNull("pending") ? "pending" : "value");
            if (entry.path("value").isValueNode()
                    && !entry.path("value").asText("").isEmpty()) {
                current.put(key, entry.path("value").asText());
            }
            // A key may wait both to be deleted and to be set. Proxmox deletes first, so the new value is what comes.
            boolean leaves = entry.path("delete").asInt() != 0 && !entry.hasNonNull("pending");
            if (!leaves && wanted.isValueNode() && !wanted.asText("").isEmpty()) {
                config.put(key, wanted.asText());
            }
        }
        String digest = Objects.requireNonNullElse(current.remove("digest"), "");
        config.remove("digest");
        Map<String, Integer> owners = listedOwners(node, id, new VmConfig(config), new VmConfig(current));
        return new LiveVm(
                        id,
                        node,
                        false,
                        new VmConfig(config, owners).withMarkerLifted(),
                        new VmConfig(current, owners).withMarkerLifted(),
                        digest)
                .with(TagCase.KEY, DatacenterOptions.hasCaseSensitiveTags(cluster, context) ? "1" : null);
    }

    private Map<String, Integer> listedOwners(String node, int id, VmConfig... configs) {
        VolumeOwners owners = new VolumeOwners(cluster, context);
        return Stream.of(configs)
                .flatMap(config -> config.attachedAndUnusedDrives().stream())
                .filter(drive -> !drive.isCdrom())
                .flatMap(drive -> drive.volume().stream())
                .distinct()
                .filter(volume -> owners.listsAsOwner(node, volume, id))
                .collect(Collectors.toMap(VolumeId::toString, volume -> id));
    }

    private static UserError vanished(int id) {
        return new UserError(
                "VM " + id + " was destroyed during this run. Run `pulumi up --refresh` to create it again.");
    }
}
