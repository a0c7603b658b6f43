package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.ClusterGuest;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Digests;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.guest.Guest;
import dev.pulumiproxmox.simulator.guest.Machine;
import dev.pulumiproxmox.simulator.guest.VolumeData;
import dev.pulumiproxmox.simulator.schema.DeviceSchemas;
import dev.pulumiproxmox.simulator.schema.VmKeys;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.task.Task;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One VM, and its QEMU process. */
public final class Vm extends ClusterGuest {
    /** What the cloud-init drive still holds for keys that changed while the VM ran. */
    final NavigableMap<String, Optional<String>> inCloudInitDrive = new TreeMap<>();

    /** The SCSI drives that QEMU has dropped from the present process, whether or not the configuration still has them. */
    final Set<String> droppedDrives = new HashSet<>();

    @Nullable
    Guest guest;

    boolean paused;
    /** It was started with its processor paused, and has not been resumed since. */
    boolean neverRan;

    Vm(int id, String node) {
        super(id, GuestKind.VM, node);
    }

    @Override
    public void start(Cluster cluster, Task task) {
        new Start(cluster, task).run(node(), id(), false);
    }

    @Override
    public void stop(Cluster cluster, Task task) {
        new Stop(cluster, task).stop(node(), id(), false);
    }

    @Override
    public void shutDown(Cluster cluster, Task task, long timeout) {
        new Stop(cluster, task).shutDown(node(), id(), false, Optional.of(isPaused() ? 0 : timeout), true);
    }

    @Override
    public void migrate(Cluster cluster, Task task, String target) {
        new Migration(cluster, task, this, target, storage -> storage).run(true);
    }

    @Override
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

    @Override
    public Object shown(String key, String value) {
        return key.equals("cipassword") ? "**********" : VmKeys.ALL.shown(key, value);
    }

    @Override
    public String storedDescription(String sent) {
        return stored("description", sent);
    }

    @Override
    public void detach(Storages storages, Drive drive) {
        new OwnedVolumes(storages, this).detach(drive);
    }

    @Override
    public Row sample(Cluster cluster) {
        return VmStatus.sample(cluster, this);
    }

    @Override
    public long memoryMb() {
        return memoryMb(value("memory"));
    }

    /** Whether a snapshot or another slot has the drive's volume too. */
    boolean sharesVolume(Drive drive) {
        return Stream.concat(
                        snapshotDrives().stream(), Drive.allIn(config).stream().filter(other -> !other.slot()
                                .equals(drive.slot())))
                .anyMatch(other -> other.file().equals(drive.file()));
    }

    @Override
    public String digest() {
        return Digests.sha1(super.digest() + inCloudInitDrive);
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

    @Override
    public void normalize() {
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
                storages.locate(node(), drive.file())
                        .find()
                        .ifPresent(volume -> dataByVolume.put(drive.file(), volume.backing()));
            }
        }
        return new Machine(id(), Map.copyOf(config), volumeId -> Optional.ofNullable(dataByVolume.get(volumeId)));
    }
}
