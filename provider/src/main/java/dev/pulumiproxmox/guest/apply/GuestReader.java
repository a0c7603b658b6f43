package dev.pulumiproxmox.guest.apply;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.config.GuestReading;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.DatacenterOptions;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.Parallel;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Retry;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.pve.VolumeOwners;
import dev.pulumiproxmox.settings.TagCase;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds and reads guests. Only a fresh answer ever decides that one is gone. */
public final class GuestReader<G extends LiveGuest<G>> {
    /** How long a lock may outlast the tasks that we can see. */
    private static final int LOCK_POLLS = 20;

    /** HA's managers act every 10 s, and take a few rounds. */
    static final Duration HA_DELAY = Duration.ofMinutes(2);

    private final Cluster cluster;
    private final CallContext context;

    private final GuestKind kind;
    private final Function<GuestReading, G> factory;

    public GuestReader(Cluster cluster, CallContext context, GuestKind kind, Function<GuestReading, G> factory) {
        this.kind = kind;
        this.factory = factory;
        this.cluster = cluster;
        this.context = context;
    }

    /**
     * A guest's power as its node reports it now.
     *
     * @param runState QEMU's word for what a running guest is doing
     * @param haState the HA manager's word for it; empty if the manager does not know the guest
     */
    public record Power(boolean running, long processId, String runState, boolean underHa, String haState) {
        boolean isInHaError() {
            return haState.equals("error");
        }

        boolean isMovedByHa() {
            return haState.matches("migrate|relocate|request_start_balance");
        }

        boolean isPaused() {
            return runState.equals("paused") || runState.equals("suspended");
        }

        boolean hasNeverRun() {
            return runState.equals("prelaunch");
        }
    }

    /** The guest with this id wherever it is, shown as stopped; empty if the id is free or that of the other kind. */
    public Optional<G> find(int id) {
        SortedMap<Integer, Listed.Vm> listing = cluster.vms().get(context);
        for (int attempt = 1; ; attempt++) {
            Listed.Vm listed = listing.get(id);
            try {
                if (listed != null && listed.kind() == kind) {
                    return Optional.of(read(listed.node(), id).with(GuestConfig.POOL, listed.pool()));
                } else if (attempt > 1 && (listed != null || cluster.isIdFree(context, id))) {
                    return Optional.empty();
                } else if (attempt > 2) {
                    throw new UserError(
                            "%s exists, but this login may not see it. Grant VM.Audit on /vms/%d or on its pool."
                                    .formatted(kind.capitalTitle(id), id));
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

    /** The guest that a user names for an import, with its power state. */
    public Optional<G> findByImportId(String id) {
        Matcher parts = Pattern.compile("(?i)/?(?:[a-z0-9-]+/)?(?:" + kind.segment() + "/)?([1-9][0-9]{2,8})/?")
                .matcher(id.strip());
        if (!parts.matches()) {
            throw new UserError("\"%s\" is not the id of a %s. Give one such as 100, pve1/100 or pve1/%s/100."
                    .formatted(id, kind.noun(), kind.segment()));
        }
        return find(Integer.parseInt(parts.group(1))).map(this::withListedPower);
    }

    /** The cluster's list shows a pool only to those who may audit it, so for the others it is the one last known. */
    public G presumingPool(G guest, @Nullable String known) {
        boolean hidden = known != null
                && !guest.config().has(GuestConfig.POOL)
                && !cluster.permissions().get(context).has("/pool/" + known, "Pool.Audit");
        return hidden ? guest.with(GuestConfig.POOL, known) : guest;
    }

    /** Waits for this login's creates and clones, such as those of a run that died. Returns the nodes that answered. */
    public List<String> awaitOwnCreates() {
        return Parallel.flatMap(cluster.onlineNodes(context), node -> {
            try {
                cluster.api().awaitOwnTasks(context, node, kind.task("clone"), kind.task("create"));
                return List.of(node);
            } catch (PveException.Unreachable down) {
                context.progress("node " + node + " does not answer");
                return List.of();
            }
        });
    }

    /** The same guest again, also if it has moved. Its power and pool are taken to be unchanged. */
    public G reread(G guest) {
        G now;
        try {
            now = read(guest.node(), guest.id())
                    .with(GuestConfig.POOL, guest.config().get(GuestConfig.POOL));
        } catch (PveException.Refused refused) {
            if (!refused.vmNotOnNode()) throw refused;
            now = find(guest.id())
                    .map(found -> found.with(GuestConfig.POOL, guest.config().get(GuestConfig.POOL)))
                    .orElseThrow(() -> vanished(guest.id()));
        }
        if (!now.isSameAs(guest)) {
            throw vanished(guest.id());
        }
        return now.withRunning(guest.running());
    }

    public G rereadWithPower(G guest) {
        return withPower(reread(guest));
    }

    /** The guest once no task holds it. */
    public G unlocked(G guest) {
        G now = guest;
        Retry retry = Retry.upTo(LOCK_POLLS, Backoff.linear(50), context);
        while (now.config().has("lock")) {
            String lock = now.config().values().get("lock");
            refuseIfHibernated(now);
            if (retry.isLast()) {
                throw new UserError(
                        "%s is locked (%s). Run again when that has ended; if nothing is running, `%s unlock %d` clears the lock."
                                .formatted(guest.capitalTitle(), lock, kind.command(), guest.id()));
            }
            context.progress("waiting for the " + lock + " lock of " + guest.title());
            if (!cluster.api().awaitTasks(context, now.node(), now.id())) {
                cluster.api().awaitOwnTasks(context, now.node(), kind.task("clone"));
            }
            retry.pause("the " + lock + " lock of " + guest.title());
            now = reread(now);
        }
        return now;
    }

    /** For a guest under HA the migration's task only files a request. While HA's own task runs, the guest is locked. */
    public G awaitMigration(G guest, String target) {
        String purpose = "migrate " + guest.title() + " to node " + target;
        G arrived = guest.copy(target, guest.running(), "");
        Retry idle = Retry.within(HA_DELAY, Backoff.POLLING, context);
        while (true) {
            G now = reread(arrived);
            if (now.node().equals(target)) {
                return now;
            } else if (now.config().has("lock")) {
                idle.restartTime();
            } else if (idle.isLast()) {
                throw new UserError("HA did not " + purpose + ". Its rules may forbid that node; the task log of node "
                        + guest.node() + " tells.");
            }
            context.progress("waiting for HA to " + purpose);
            idle.pause("HA to " + purpose);
        }
    }

    public static void refuseIfHibernated(LiveGuest<?> guest) {
        if (guest.isHibernated()) {
            throw new UserError(
                    "VM %d is hibernated, and Proxmox lets nothing change it. Resume it first.".formatted(guest.id()));
        }
    }

    public Power power(LiveGuest<?> guest) {
        JsonNode status = cluster.api()
                .get(context, ApiRequest.get("read the status of " + guest.title(), guest.path("status", "current")));
        return new Power(
                status.path("status").asText().equals("running"),
                status.path("pid").asLong(),
                status.path("qmpstatus").asText(),
                status.path("ha").path("managed").asBoolean(),
                status.path("ha").path("state").asText(""));
    }

    /** A migration that ends meanwhile is followed. */
    public G withPower(G guest) {
        try {
            return guest.withRunning(power(guest).running());
        } catch (PveException.Refused refused) {
            if (!refused.vmNotOnNode()) throw refused;
            G moved = reread(guest);
            return moved.withRunning(power(moved).running());
        }
    }

    /** As {@link #withPower}, from one list for all the guests of a node. */
    public G withListedPower(G guest) {
        Listed.NodeVm listed = cluster.guestsOn(kind, guest.node()).get(context).get(guest.id());
        return listed == null
                ? withPower(guest)
                : guest.withRunning(listed.status().equals("running"));
    }

    /** One request tells the running values, the pending ones and the digest. */
    public G read(String node, int id) {
        Map<String, String> config = new HashMap<>();
        Map<String, String> current = new HashMap<>();
        for (JsonNode entry : cluster.api()
                .get(
                        context,
                        ApiRequest.get(
                                "read " + kind.title(id) + " on node " + node, kind.path(node, id, "pending")))) {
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
        Map<String, Integer> owners =
                listedOwners(factory.apply(new GuestReading(id, node, config, current, Map.of(), digest)));
        return factory.apply(new GuestReading(id, node, config, current, owners, digest))
                .with(TagCase.KEY, DatacenterOptions.hasCaseSensitiveTags(cluster, context) ? "1" : null);
    }

    /** The guest as a clone would copy it, which is without its pending changes. The run shares this read. */
    public G readSource(Listed.Vm listed) {
        ApiRequest request = ApiRequest.get(
                        "read " + kind.title(listed.id()), kind.path(listed.node(), listed.id(), "config"))
                .with("current", true);
        Map<String, String> config = cluster.shared(request, json -> {
                    Map<String, String> values = new HashMap<>();
                    json.forEachEntry((key, value) -> values.put(key, value.asText()));
                    values.values().removeIf(String::isEmpty);
                    return values;
                })
                .get(context);
        return factory.apply(new GuestReading(listed.id(), listed.node(), config, config, Map.of(), ""));
    }

    private Map<String, Integer> listedOwners(G guest) {
        VolumeOwners owners = new VolumeOwners(cluster, context);
        return guest.allDrives()
                .filter(drive -> !drive.isCdrom())
                .flatMap(drive -> drive.volume().stream())
                .distinct()
                .filter(volume -> owners.listsAsOwner(guest.node(), volume, guest.id()))
                .collect(Collectors.toMap(VolumeId::toString, volume -> guest.id()));
    }

    private UserError vanished(int id) {
        return new UserError(kind.capitalTitle(id)
                + " was destroyed during this run. Run `pulumi up --refresh` to create it again.");
    }
}
