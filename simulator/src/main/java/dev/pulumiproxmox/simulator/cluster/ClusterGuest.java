package dev.pulumiproxmox.simulator.cluster;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Digests;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.schema.DriveSchemas;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.task.Task;
import dev.pulumiproxmox.simulator.vm.Drive;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A VM or a container: its configuration file, with the sections for what is pending and for snapshots, and its process. */
public abstract class ClusterGuest {
    private final int id;
    private final GuestKind kind;
    private final String identity = UUID.randomUUID().toString();
    private String node;
    private final Set<String> replicatedTo = new TreeSet<>();

    public final NavigableMap<String, String> config = new TreeMap<>();
    public final NavigableMap<String, String> pending = new TreeMap<>();

    /** Keys that wait to be deleted, and whether their volume goes too. */
    public final NavigableMap<String, Boolean> pendingDeletes = new TreeMap<>();

    /** The configuration that each snapshot kept, by its name. */
    public final Map<String, Map<String, String>> snapshots = new LinkedHashMap<>();

    public int pid;
    public long startedAt;

    protected ClusterGuest(int id, GuestKind kind, String node) {
        this.id = id;
        this.kind = kind;
        this.node = node;
    }

    public abstract boolean isRunning();

    /** The work of a task of the type {@code kind().task("start")}. */
    public abstract void start(Cluster cluster, Task task);

    /** The work of a {@code stop} task, which cuts the guest off. */
    public abstract void stop(Cluster cluster, Task task);

    /** The work of a {@code shutdown} task that cuts the guest off after that many seconds. */
    public abstract void shutDown(Cluster cluster, Task task, long timeout);

    /** The work of a {@code migrate} task as HA starts it: a VM moves live, and a container restarts. */
    public abstract void migrate(Cluster cluster, Task task, String target);

    public abstract long memoryMb();

    /** What pvestatd reports of it. */
    public abstract Row sample(Cluster cluster);

    /** A stored value as the API returns it. */
    public abstract Object shown(String key, String value);

    /** A description as it reads back from the file. */
    public abstract String storedDescription(String sent);

    /** Deals with the volume of a drive that has left its slot. */
    public abstract void detach(Storages storages, Drive drive);

    /** Makes the changes that Proxmox makes whenever it writes the configuration file. */
    public abstract void normalize();

    public int id() {
        return id;
    }

    /** Tells it from every other guest, also from a later one with its id. The API shows nothing like it. */
    public String identity() {
        return identity;
    }

    public GuestKind kind() {
        return kind;
    }

    public String node() {
        return node;
    }

    public void moveTo(String target) {
        node = target;
    }

    /** The nodes that a replication job keeps its ZFS volumes on. */
    public Set<String> replicatedTo() {
        return replicatedTo;
    }

    /** The running values. */
    public Map<String, String> config() {
        return Collections.unmodifiableMap(config);
    }

    /** Empty when it is not set. */
    public String value(String key) {
        return config.getOrDefault(key, "");
    }

    public boolean isTemplate() {
        return value("template").equals("1");
    }

    public Optional<Drive> drive(String slot) {
        return Optional.ofNullable(config.get(slot)).map(value -> Drive.parse(slot, value));
    }

    /** Attached, unused and pending. */
    public List<Drive> allDrives() {
        return Stream.of(config, pending)
                .flatMap(section -> Drive.withUnusedIn(section).stream())
                .toList();
    }

    public List<Drive> snapshotDrives() {
        return snapshots.values().stream()
                .flatMap(kept -> Drive.allIn(kept).stream())
                .toList();
    }

    /** Returns the slot that holds the volume. */
    public String addUnused(String volumeId) {
        String slot = DriveSchemas.UNUSED_SLOTS.stream()
                .filter(key -> value(key).equals(volumeId))
                .findFirst()
                .or(() -> DriveSchemas.UNUSED_SLOTS.stream()
                        .filter(key -> !config.containsKey(key))
                        .findFirst())
                .orElseThrow(() -> ApiError.failure("Too many unused volumes - please delete them first."));
        config.put(slot, volumeId);
        return slot;
    }

    public String digest() {
        return Digests.sha1("" + config + pending + pendingDeletes + snapshots);
    }

    public void checkDigest(@Nullable String expected, String message) {
        ApiError.failIf(expected != null && !expected.isEmpty() && !expected.equals(digest()), message);
    }

    public void checkLock() {
        ApiError.failIf(config.containsKey("lock"), kind.label() + " is locked (" + value("lock") + ")");
    }

    public void checkProtection(String refused) {
        ApiError.failIf(value("protection").equals("1"), refused + " - protection mode enabled");
    }

    /** As messages name it, such as {@code CT 100}. */
    public String label() {
        return kind.label() + " " + id;
    }
}
