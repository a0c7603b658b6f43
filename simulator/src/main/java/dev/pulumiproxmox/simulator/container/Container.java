package dev.pulumiproxmox.simulator.container;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.ClusterGuest;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Timeline;
import dev.pulumiproxmox.simulator.guest.Machine;
import dev.pulumiproxmox.simulator.guest.MadeUpContainer;
import dev.pulumiproxmox.simulator.schema.ContainerKeys;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.task.Task;
import dev.pulumiproxmox.simulator.vm.Drive;
import dev.pulumiproxmox.simulator.vm.Snapshots;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One LXC container. Tests may call {@link #set} and its like from any thread; those check nothing. */
public final class Container extends ClusterGuest {
    static final String MODIFIED = "detected modified configuration - file changed by other user? Try again.";

    private final Timeline timeline;

    Origin origin = new Origin("", "", Optional.empty());

    @Nullable
    MadeUpContainer process;

    /**
     * What Proxmox put into the root file system, and never shows again.
     *
     * @param template the volume id of the OS template
     * @param sshKeys root's keys as they were sent; empty for none
     */
    public record Origin(String template, String sshKeys, Optional<String> password) {}

    /** The configuration file at one instant, without its snapshots. */
    record Saved(Map<String, String> config, Map<String, String> pending, Map<String, Boolean> deletes) {}

    public Container(Timeline timeline, int id, String node) {
        super(id, GuestKind.CONTAINER, node);
        this.timeline = timeline;
    }

    /** Sets a key, such as {@code mp0} to {@code local-lvm:vm-100-disk-1,mp=/srv}. */
    public Container set(String key, String value) {
        timeline.run(() -> config.put(key, value));
        return this;
    }

    public Container unset(String key) {
        timeline.run(() -> config.remove(key));
        return this;
    }

    public Container setPending(String key, String value) {
        timeline.run(() -> pending.put(key, value));
        return this;
    }

    /** Keeps the configuration as it is now under this name, on any storage. */
    public Container snapshot(String name) {
        timeline.run(() -> Snapshots.keep(this, name, "", timeline.seconds()));
        return this;
    }

    public Origin origin() {
        return origin;
    }

    /** The answer of GET {@code interfaces}; null unless it runs. */
    public @Nullable List<Row> interfaces() {
        return process != null && process.isAlive() ? process.interfaces(machine()) : null;
    }

    @Override
    public boolean isRunning() {
        return process != null && process.isAlive();
    }

    @Override
    public void start(Cluster cluster, Task task) {
        new ContainerPower(cluster, task, node(), id()).start(false);
    }

    @Override
    public void stop(Cluster cluster, Task task) {
        new ContainerPower(cluster, task, node(), id()).stop(false);
    }

    @Override
    public void shutDown(Cluster cluster, Task task, long timeout) {
        new ContainerPower(cluster, task, node(), id()).shutDown(timeout, true);
    }

    @Override
    public void migrate(Cluster cluster, Task task, String target) {
        new ContainerMigration(cluster, task, this, target, storage -> storage)
                .run(false, true, ContainerMigration.DEFAULT_TIMEOUT);
    }

    @Override
    public long memoryMb() {
        return Long.parseLong(config.getOrDefault("memory", "512"));
    }

    @Override
    public Row sample(Cluster cluster) {
        return ContainerStatus.sample(cluster, this);
    }

    @Override
    public Object shown(String key, String value) {
        return ContainerKeys.ALL.shown(key, value);
    }

    /** The file keeps a description as comment lines, so each line reads back with a line feed. */
    @Override
    public String storedDescription(String sent) {
        String lines = sent.replaceFirst("(?<!\n)\n+\\z", "");
        return lines.isEmpty() || sent.equals("0") ? "" : lines + "\n";
    }

    /** Unlike a VM, a container also keeps another guest's volume as unused. */
    @Override
    public void detach(Storages storages, Drive mount) {
        if (mount.hasVolume()) {
            addUnused(mount.file());
        }
    }

    @Override
    public void normalize() {
        for (Map<String, String> section : List.of(config, pending)) {
            section.replaceAll(
                    (key, value) -> key.equals("description") ? storedDescription(value) : stored(key, value));
            section.remove("description", "");
        }
        Set<String> attached = mountsIn(config).stream().map(Drive::file).collect(Collectors.toSet());
        config.entrySet().removeIf(entry -> entry.getKey().startsWith("unused") && attached.contains(entry.getValue()));
    }

    /** The root file system first, then the mount points by number. */
    static List<Drive> mountsIn(Map<String, String> settings) {
        return Drive.allIn(settings).stream()
                .sorted(Comparator.comparingInt(mount -> ContainerKeys.SLOTS.indexOf(mount.slot())))
                .toList();
    }

    /** What Proxmox calls a mount point's source: {@code volume}, {@code bind} or {@code device}. */
    static String typeOf(Drive mount) {
        if (!mount.file().startsWith("/")) {
            return "volume";
        }
        return mount.file().startsWith("/dev/") ? "device" : "bind";
    }

    boolean isUnprivileged() {
        return value("unprivileged").equals("1");
    }

    boolean inSnapshot(String volumeId) {
        return snapshotDrives().stream().anyMatch(kept -> kept.file().equals(volumeId));
    }

    Machine machine() {
        return new Machine(id(), Map.copyOf(config), volumeId -> Optional.empty());
    }

    Saved save() {
        return new Saved(Map.copyOf(config), Map.copyOf(pending), Map.copyOf(pendingDeletes));
    }

    void restore(Saved saved) {
        Stream.of(config, pending, pendingDeletes).forEach(Map::clear);
        config.putAll(saved.config());
        pending.putAll(saved.pending());
        pendingDeletes.putAll(saved.deletes());
        normalize();
    }

    private static String stored(String key, String value) {
        ApiError.failIf(value.contains("\n"), "detected invalid newline inside property '" + key + "'");
        return value.isBlank() ? " " : value.strip();
    }
}
