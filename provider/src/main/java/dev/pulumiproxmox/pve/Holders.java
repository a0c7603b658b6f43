package dev.pulumiproxmox.pve;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the guests that hold a volume, a file or a mapping: attached, detached, in a pending change or in a snapshot. It covers
 * the VMs, templates and containers that the login may see. Each guest is read once in a run, and again after we write
 * to it.
 */
public final class Holders {
    private static final Pattern VOLUME_KEY =
            Pattern.compile("(?:ide|sata|scsi|virtio|efidisk|tpmstate|unused|mp)\\d+|rootfs|vmstate");

    private static final String BRIDGE = "bridge ";
    private static final Duration RECENT = Duration.ofSeconds(5);

    /**
     * One mention of a volume in a guest's configuration.
     *
     * @param name the guest's, which the cluster's list shows only up to 10 s later
     * @param volume a volume id, a host path, or a mapping as {@link MappingType#heldAs} spells it
     * @param snapshot null for the guest's own configuration
     * @param writes whether the guest writes to it while it runs, now or from its next start
     */
    public record Hold(
            Listed.Vm guest, String name, String key, String volume, @Nullable String snapshot, boolean writes) {
        /** Such as {@code snapshot "before" of VM 101 (db), as scsi1}. */
        public String describe() {
            String kind = guest.template() ? "template " : guest.kind().noun() + " ";
            return (snapshot == null ? "" : "snapshot \"" + snapshot + "\" of ") + kind + guest.id()
                    + (name.isEmpty() ? "" : " (" + name + ")") + " as " + key;
        }

        /** A linked clone's volume starts with the name of its base. */
        public boolean needs(String other) {
            return names(other) || volume.startsWith(other + "/");
        }

        /** Whether it refers to this volume or host path. A host path may lead to a volume. */
        public boolean names(String other) {
            return volume.equals(other) || leadsTo(volume, other) || leadsTo(other, volume);
        }

        private static boolean leadsTo(String path, String volume) {
            return VolumeId.isHostPath(path)
                    && VolumeId.parse(volume)
                            .filter(id -> path.endsWith("/" + id.fileName()))
                            .isPresent();
        }
    }

    private record Key(int vmId, String node, boolean snapshots) {}

    private record Reading(long writes, List<Hold> holds) {}

    private record Listing(long askedAt, long placements, Collection<Listed.Vm> guests) {}

    private final Cluster cluster;
    private final Map<Key, SharedRead<Reading>> readings = new ConcurrentHashMap<>();

    private volatile @Nullable Listing listing;

    Holders(Cluster cluster) {
        this.cluster = cluster;
    }

    /**
     * The holds that match. Each one that is returned has just been read, so it is recent enough to justify a refusal.
     *
     * @param guests which guests to read
     * @param snapshots whether their snapshots count, which takes more requests
     */
    public List<Hold> find(
            CallContext context, Predicate<Listed.Vm> guests, boolean snapshots, Predicate<Hold> wanted) {
        return findAmong(list(context), context, guests, snapshots, wanted);
    }

    /**
     * As {@link #find} with snapshots, for a check that is made again before anything is lost. It saves the request for the list
     * of guests, and so may miss one that someone else has made in the last seconds.
     */
    public List<Hold> findEarly(CallContext context, Predicate<Listed.Vm> guests, Predicate<Hold> wanted) {
        Listing last = listing;
        boolean recent = last != null
                && last.placements() == cluster.api().placements()
                && System.nanoTime() - last.askedAt() < RECENT.toNanos();
        return findAmong(recent ? Objects.requireNonNull(last).guests() : list(context), context, guests, true, wanted);
    }

    private Collection<Listed.Vm> list(CallContext context) {
        Listing now = new Listing(
                System.nanoTime(),
                cluster.api().placements(),
                cluster.vms().fresh(context).values());
        listing = now;
        return now.guests();
    }

    /** Whether the guest has been read since our last write to it, and had no such hold. */
    private boolean isKnownNotToHold(Listed.Vm guest, boolean snapshots, Predicate<Hold> wanted) {
        SharedRead<Reading> reading = readings.get(new Key(guest.id(), guest.node(), snapshots));
        return reading != null
                && reading.known()
                        .filter(known -> known.writes() == cluster.api().writesTo(guest.id())
                                && known.holds().stream().noneMatch(wanted))
                        .isPresent();
    }

    private List<Hold> findAmong(
            Collection<Listed.Vm> listed,
            CallContext context,
            Predicate<Listed.Vm> guests,
            boolean snapshots,
            Predicate<Hold> wanted) {
        // Most guests need no request, and so no thread.
        List<Listed.Vm> all = listed.stream()
                .filter(guests)
                .filter(guest -> !isKnownNotToHold(guest, false, wanted)
                        || (snapshots && !isKnownNotToHold(guest, true, wanted)))
                .toList();
        List<Hold> found = Collections.synchronizedList(new ArrayList<>());
        Parallel.forEach(all, Parallel.READS, guest -> {
            for (boolean part : snapshots ? List.of(false, true) : List.of(false)) {
                if (read(context, guest, part, false).stream().anyMatch(wanted)) {
                    read(context, guest, part, true).stream().filter(wanted).forEach(found::add);
                }
            }
        });
        return found.stream()
                .sorted(Comparator.comparing((Hold hold) -> hold.guest().id())
                        .thenComparing(hold -> hold.snapshot() != null))
                .toList();
    }

    /** The volumes that the snapshots of one guest hold now. */
    public List<Hold> inSnapshots(CallContext context, int vmId) {
        return inSnapshots(context, vmId, true);
    }

    /** Unless {@code fresh} is set, the answer may be that of an earlier read in this run. */
    public List<Hold> inSnapshots(CallContext context, int vmId, boolean fresh) {
        Listed.Vm guest = cluster.vms().get(context).get(vmId);
        if (guest == null) guest = cluster.vms().fresh(context).get(vmId);
        return guest == null
                ? List.of()
                : read(context, guest, true, fresh).stream()
                        .filter(hold -> VOLUME_KEY.matcher(hold.key()).matches())
                        .toList();
    }

    /** The NICs of a node's guests that are on a bridge. */
    public List<Hold> onBridge(CallContext context, String node, String bridge) {
        return find(context, guest -> guest.node().equals(node), true, hold -> hold.volume()
                .equals(BRIDGE + bridge));
    }

    /** Always sends a request. */
    public boolean isRunning(CallContext context, Listed.Vm guest) {
        try {
            return get(context, guest, "status", "current")
                    .path("status")
                    .asText()
                    .equals("running");
        } catch (PveException.Refused refused) {
            if (refused.vmNotOnNode()) return false;
            throw refused;
        }
    }

    private List<Hold> read(CallContext context, Listed.Vm guest, boolean snapshots, boolean fresh) {
        Listed.Node node = cluster.nodes().get(context).get(guest.node());
        if (node != null && !node.online()) return unread(context, guest);
        SharedRead<Reading> reading = readings.computeIfAbsent(
                new Key(guest.id(), guest.node(), snapshots),
                key -> new SharedRead<>(
                        "Proxmox to read guest " + guest.id(),
                        reader -> new Reading(
                                cluster.api().writesTo(guest.id()),
                                snapshots ? readSnapshots(reader, guest) : readConfiguration(reader, guest))));
        try {
            Reading known = fresh ? reading.fresh(context) : reading.get(context);
            return (known.writes() == cluster.api().writesTo(guest.id()) ? known : reading.newerThan(known, context))
                    .holds();
        } catch (PveException.Unreachable down) {
            return unread(context, guest);
        } catch (PveException.Refused refused) {
            // If the login's rights come from a pool, Proxmox answers "forbidden" for a guest that has just been
            // destroyed.
            if (!refused.vmNotOnNode() && !refused.forbidden()) throw refused;
            Listed.Vm now = cluster.vms().fresh(context).get(guest.id());
            return now == null || now.node().equals(guest.node()) ? List.of() : read(context, now, snapshots, true);
        }
    }

    private static List<Hold> unread(CallContext context, Listed.Vm guest) {
        context.warn("Node " + guest.node()
                + " does not answer, so it is not known which volumes and files its guests hold.");
        return List.of();
    }

    private List<Hold> readConfiguration(CallContext context, Listed.Vm guest) {
        JsonNode entries = get(context, guest, "pending");
        String name = entries.valueStream()
                .filter(entry -> entry.path("key").asText().matches("name|hostname"))
                .map(entry -> entry.path("value").asText(""))
                .findFirst()
                .orElse("");
        return entries.valueStream()
                .flatMap(entry -> Stream.of("value", "pending")
                        .flatMap(side ->
                                holdOf(
                                        guest,
                                        name,
                                        entry.path("key").asText(),
                                        entry.path(side).asText(""),
                                        null)
                                        .stream()))
                .distinct()
                .toList();
    }

    private List<Hold> readSnapshots(CallContext context, Listed.Vm guest) {
        // The cluster's list calls a VM without a name "VM 100".
        String guestName = Objects.requireNonNullElse(guest.name(), "").replace("VM " + guest.id(), "");
        List<Hold> holds = new ArrayList<>();
        for (JsonNode entry : get(context, guest, "snapshot")) {
            String name = entry.path("name").asText();
            try {
                if (!name.equals("current")) {
                    get(context, guest, "snapshot", name, "config")
                            .forEachEntry((key, value) -> holdOf(guest, guestName, key, value.asText(""), name)
                                    .ifPresent(holds::add));
                }
            } catch (PveException.Refused refused) {
                if (!refused.says("snapshot '" + name + "' does not exist")) throw refused;
            }
        }
        return holds;
    }

    private static Optional<Hold> holdOf(
            Listed.Vm guest, String name, String key, String text, @Nullable String snapshot) {
        if (key.matches("net\\d+")) {
            return PropertyString.parse(text, "model")
                    .get("bridge")
                    .map(bridge -> new Hold(guest, name, key, BRIDGE + bridge, snapshot, false));
        }
        if (!VOLUME_KEY.matcher(key).matches()) {
            return MappingType.ofKey(key)
                    .flatMap(type -> type.nameIn(text).map(type::heldAs))
                    .map(mapping -> new Hold(guest, name, key, mapping, snapshot, false));
        }
        PropertyString options = PropertyString.parse(text, "file");
        boolean writes = snapshot == null && !key.startsWith("unused") && isWritable(options.options());
        return options.get("file")
                .or(() -> options.get("volume"))
                .map(volume -> new Hold(guest, name, key, volume, snapshot, writes));
    }

    /** Whether a drive or a mount point with these options lets its guest change the volume. */
    public static boolean isWritable(Map<String, String> options) {
        return !"cdrom".equals(options.get("media"))
                && Stream.of("ro", "snapshot")
                        .noneMatch(option -> options.getOrDefault(option, "").matches("(?i)1|on|yes|true"));
    }

    private JsonNode get(CallContext context, Listed.Vm guest, Object... below) {
        ApiPath path = guest.kind().path(guest.node(), guest.id(), below);
        return cluster.api()
                .get(context, ApiRequest.get("read guest " + guest.id() + " on node " + guest.node(), path));
    }
}
