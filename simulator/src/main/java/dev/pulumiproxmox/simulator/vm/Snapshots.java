package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.ClusterGuest;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.task.Task;
import dev.pulumiproxmox.simulator.task.TaskContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Snapshots of a guest's configuration. They hold on to volumes, but keep nothing of their contents. */
public record Snapshots(Cluster cluster, GuestKind kind, String node, int vmId) {
    public List<Row> list() {
        ClusterGuest guest = cluster.vms.load(kind, node, vmId);
        var rows = new ArrayList<Row>();
        guest.snapshots.forEach((name, kept) -> rows.add(Row.of("name", name)
                .with("description", kept.getOrDefault("description", ""))
                .with("snaptime", Long.parseLong(kept.getOrDefault("snaptime", "0")))
                .with("vmstate", kind == GuestKind.VM ? false : null)
                .with("parent", kept.get("parent"))));
        rows.add(Row.of("name", "current")
                .with("description", "You are here!")
                .with("digest", guest.digest())
                .with("running", guest.isRunning())
                .with("parent", guest.config.get("parent")));
        return rows;
    }

    /** The answer of GET {@code feature}: whether all disks allow a snapshot, a linked clone or a copy. */
    public Row feature(String feature) {
        ClusterGuest guest = cluster.vms.load(kind, node, vmId);
        List<Drive> drives = Drive.allIn(guest.config);
        boolean allowed = drives.stream()
                .allMatch(drive -> drive.isCdrom()
                        || switch (feature) {
                            case "snapshot" -> allowsSnapshots(drive);
                            case "clone" ->
                                drive.hasVolume()
                                        && cluster.storages.nameOf(drive.file()).isBase()
                                        && (kind == GuestKind.VM
                                                || cluster.storages
                                                        .specOf(drive.file())
                                                        .type()
                                                        .linksRawVolumes());
                            default -> drive.hasVolume();
                        });
        List<String> nodes = cluster.nodes.names().stream()
                .filter(other -> other.equals(node)
                        || drives.stream()
                                .filter(Drive::hasVolume)
                                .map(drive -> cluster.storages.specOf(drive.file()))
                                .allMatch(spec -> spec.isShared() && spec.isOn(other)))
                .toList();
        return Row.of("hasFeature", allowed).with("nodes", kind == GuestKind.VM ? nodes : null);
    }

    public void take(Task task, String name, String description) {
        change(task, guest -> {
            ApiError.failIf(guest.isTemplate(), "you can't take a snapshot if it's a template");
            ApiError.failIf(guest.snapshots.containsKey(name), "snapshot name '" + name + "' already used");
            ApiError.failIf(
                    !Drive.allIn(guest.config).stream().allMatch(this::allowsSnapshots),
                    "snapshot feature is not available");
            keep(guest, name, description, cluster.timeline.seconds());
        });
    }

    /** Adds the snapshot without any check. */
    public static void keep(ClusterGuest guest, String name, String description, long time) {
        var kept = new TreeMap<>(guest.config);
        kept.keySet().removeIf(key -> key.startsWith("unused"));
        kept.put("description", guest.storedDescription(description));
        kept.put("snaptime", String.valueOf(time));
        guest.snapshots.put(name, kept);
        guest.config.put("parent", name);
    }

    public void describe(String name, String description) {
        change(TaskContext.REQUEST, guest -> kept(guest, name)
                .put("description", guest.storedDescription(description)));
    }

    public void delete(Task task, String name) {
        change(task, guest -> {
            String parent = kept(guest, name).get("parent");
            guest.snapshots.remove(name);
            Stream.concat(Stream.of(guest.config), guest.snapshots.values().stream())
                    .forEach(child -> child.computeIfPresent("parent", (key, old) -> old.equals(name) ? parent : old));
        });
    }

    /** Stops the VM. Disks that came after the snapshot become unused, and the VM gets a new generation id. */
    public void rollBack(Task task, String name) {
        ClusterGuest running = cluster.vms.load(kind, node, vmId);
        kept(running, name);
        running.stop(cluster, task);
        change(task, guest -> {
            var restored = new TreeMap<>(kept(guest, name));
            restored.keySet().removeAll(Set.of("description", "snaptime"));
            restored.computeIfPresent("vmgenid", (key, id) -> id.equals("0") ? id : ConfigValues.newUuid());
            restored.put("parent", name);
            List<Drive> newer = Drive.allIn(guest.config).stream()
                    .filter(drive -> !drive.isRemovable())
                    .filter(drive -> Drive.allIn(restored).stream()
                            .noneMatch(old -> old.file().equals(drive.file())))
                    .toList();
            guest.config.keySet().removeIf(key -> !key.matches("description|unused\\d+"));
            guest.config.putAll(restored);
            Drive.allIn(restored).forEach(this::restoreSize);
            newer.forEach(drive -> guest.detach(cluster.storages, drive));
            guest.normalize();
        });
    }

    public static Map<String, String> kept(ClusterGuest guest, String name) {
        return Optional.ofNullable(guest.snapshots.get(name))
                .orElseThrow(() -> ApiError.failure("snapshot '" + name + "' does not exist"));
    }

    private boolean allowsSnapshots(Drive drive) {
        if (drive.isCdrom() || !drive.hasVolume()) {
            return drive.isCdrom();
        }
        return cluster.storages
                .specOf(drive.file())
                .type()
                .hasSnapshots(cluster.storages.nameOf(drive.file()).format());
    }

    /** A disk that has grown since the snapshot returns to its size. */
    private void restoreSize(Drive drive) {
        if (drive.hasVolume() && !drive.isCdrom()) {
            var location = cluster.storages.locate(node, drive.file());
            drive.size().ifPresent(size -> location.store().resize(location.volume(), size));
        }
    }

    private void change(TaskContext task, Consumer<ClusterGuest> change) {
        cluster.locks.hold(task, kind, vmId, () -> {
            ClusterGuest guest = cluster.vms.load(kind, node, vmId);
            guest.checkLock();
            task.simulateWork();
            change.accept(guest);
        });
    }
}
