package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Digests;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.guest.Guest;
import dev.pulumiproxmox.simulator.guest.Machine;
import dev.pulumiproxmox.simulator.guest.VolumeData;
import dev.pulumiproxmox.simulator.schema.DeviceSchemas;
import dev.pulumiproxmox.simulator.schema.DriveSchemas;
import dev.pulumiproxmox.simulator.schema.VmKeys;
import dev.pulumiproxmox.simulator.storage.Storages;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One VM: its configuration file, with the sections for what is pending, and its process. */
public final class Vm {
    private final int id;
    private String node;

    final NavigableMap<String, String> config = new TreeMap<>();
    final NavigableMap<String, String> pending = new TreeMap<>();
    /** Keys that wait to be deleted, and whether their volume goes too. */
    final NavigableMap<String, Boolean> pendingDeletes = new TreeMap<>();
    /** What the cloud-init drive still holds for keys that changed while the VM ran. */
    final NavigableMap<String, Optional<String>> inCloudInitDrive = new TreeMap<>();

    /** The configuration that each snapshot kept, by its name. */
    final Map<String, Map<String, String>> snapshots = new LinkedHashMap<>();

    private final Set<String> replicatedTo = new TreeSet<>();

    /** The SCSI drives that QEMU has dropped from the present process, whether or not the configuration still has them. */
    final Set<String> droppedDrives = new HashSet<>();

    @Nullable
    Guest guest;

    int pid;
    long startedAt;
    boolean paused;
    /** It was started with its processor paused, and has not been resumed since. */
    boolean neverRan;

    Vm(int id, String node) {
        this.id = id;
        this.node = node;
    }

    /** The nodes that a replication job keeps its ZFS volumes on. */
    public Set<String> replicatedTo() {
        return replicatedTo;
    }

    public int id() {
        return id;
    }

    public String node() {
        return node;
    }

    public void moveTo(String target) {
        node = target;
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

    public boolean isRunning() {
        return guest != null && guest.isAlive();
    }

    public boolean isPaused() {
        return paused && isRunning();
    }

    public void pause(boolean on) {
        paused = on;
        neverRan &= on;
    }

    public boolean hasAgent() {
        return "1".equals(DeviceSchemas.AGENT.parse(value("agent")).get("enabled"));
    }

    public long memoryMb() {
        return memoryMb(value("memory"));
    }

    public Optional<Drive> drive(String slot) {
        return Optional.ofNullable(config.get(slot)).map(value -> Drive.parse(slot, value));
    }

    /** Attached, unused and pending. */
    public List<Drive> allDrives() {
        return Stream.of(config, pending)
                .flatMap(section -> section.entrySet().stream())
                .filter(entry ->
                        DriveSchemas.isDrive(entry.getKey()) || entry.getKey().startsWith("unused"))
                .map(entry -> Drive.parse(entry.getKey(), entry.getValue()))
                .toList();
    }

    List<Drive> snapshotDrives() {
        return snapshots.values().stream()
                .flatMap(kept -> Drive.allIn(kept).stream())
                .toList();
    }

    /** Whether a snapshot or another slot has the drive's volume too. */
    boolean sharesVolume(Drive drive) {
        return Stream.concat(
                        snapshotDrives().stream(), Drive.allIn(config).stream().filter(other -> !other.slot()
                                .equals(drive.slot())))
                .anyMatch(other -> other.file().equals(drive.file()));
    }

    public String digest() {
        return Digests.sha1("" + config + pending + pendingDeletes + inCloudInitDrive + snapshots);
    }

    public void checkDigest(@Nullable String expected, String message) {
        ApiError.failIf(expected != null && !expected.isEmpty() && !expected.equals(digest()), message);
    }

    public void checkLock() {
        ApiError.failIf(config.containsKey("lock"), "VM is locked (" + value("lock") + ")");
    }

    public void checkProtection(String refused) {
        ApiError.failIf(value("protection").equals("1"), refused + " - protection mode enabled");
    }

    /** Each start, and each live migration, makes a new QEMU process. */
    void newProcess(Cluster cluster) {
        pid = cluster.vms.nextPid();
        droppedDrives.clear();
        startedAt = cluster.timeline.seconds();
    }

    static long memoryMb(String memory) {
        return Long.parseLong(DeviceSchemas.MEMORY.parse(memory).getOrDefault("current", "512"));
    }

    /** A value as it reads back from the file. */
    static String stored(String key, String value) {
        if (key.equals("description")) {
            // Perl's idea of white space includes U+00A0, and it takes "0" for false.
            String trimmed = value.replaceFirst("(?U)(?<!\\s)\\s+\\z", "");
            return trimmed.equals("0") ? "" : trimmed;
        }
        ApiError.failIf(value.contains("\n"), "unable to parse value of '" + key + "' - property contains a line feed");
        return value.isBlank() ? " " : value.strip();
    }

    List<String> bootOrder() {
        return Text.list(DeviceSchemas.BOOT.parse(value("boot")).get("order"));
    }

    static String printBootOrder(List<String> devices) {
        return devices.isEmpty() ? " " : "order=" + String.join(";", devices);
    }

    List<String> hotplugFeatures() {
        return VmKeys.hotplugFeatures(config.getOrDefault("hotplug", "1"));
    }

    /** Returns the slot that holds the volume. */
    String addUnused(String volumeId) {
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

    /** Makes the changes that Proxmox makes whenever it writes the configuration file. */
    void normalize() {
        config.remove("description", "");
        String smp = config.remove("smp");
        if (smp != null && config.putIfAbsent("sockets", smp) == null) {
            config.remove("cores");
        }
        Set<String> attached = allDrives().stream()
                .filter(drive -> !drive.isUnused())
                .map(Drive::file)
                .collect(Collectors.toSet());
        config.entrySet().removeIf(entry -> entry.getKey().startsWith("unused") && attached.contains(entry.getValue()));
    }

    Machine machine(Storages storages) {
        var dataByVolume = new HashMap<String, VolumeData>();
        for (Drive drive : Drive.allIn(config)) {
            if (drive.hasVolume()) {
                storages.locate(node, drive.file())
                        .find()
                        .ifPresent(volume -> dataByVolume.put(drive.file(), volume.backing()));
            }
        }
        return new Machine(id, Map.copyOf(config), volumeId -> Optional.ofNullable(dataByVolume.get(volumeId)));
    }
}
