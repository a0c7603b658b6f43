package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.cluster.Cluster;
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

/** Snapshots of a VM's configuration. They hold on to volumes, but keep nothing of their contents. */
public record Snapshots(Cluster cluster, String node, int vmId) {
    public List<Row> list() {
        Vm vm = cluster.vms.load(node, vmId);
        var rows = new ArrayList<Row>();
        vm.snapshots.forEach((name, kept) -> rows.add(Row.of("name", name)
                .with("description", kept.getOrDefault("description", ""))
                .with("snaptime", Long.parseLong(kept.getOrDefault("snaptime", "0")))
                .with("vmstate", false)
                .with("parent", kept.get("parent"))));
        rows.add(Row.of("name", "current")
                .with("description", "You are here!")
                .with("digest", vm.digest())
                .with("running", vm.isRunning())
                .with("parent", vm.config.get("parent")));
        return rows;
    }

    /** The answer of GET {@code feature}: whether all disks allow a snapshot, a linked clone or a copy. */
    public Row feature(String feature) {
        Vm vm = cluster.vms.load(node, vmId);
        List<Drive> drives = Drive.allIn(vm.config);
        boolean allowed = drives.stream()
                .allMatch(drive -> drive.isCdrom()
                        || switch (feature) {
                            case "snapshot" -> allowsSnapshots(drive);
                            case "clone" ->
                                drive.hasVolume()
                                        && cluster.storages.nameOf(drive.file()).isBase();
                            default -> drive.hasVolume();
                        });
        List<String> nodes = cluster.nodes.names().stream()
                .filter(other -> other.equals(node)
                        || drives.stream()
                                .filter(Drive::hasVolume)
                                .map(drive -> cluster.storages.specOf(drive.file()))
                                .allMatch(spec -> spec.isShared() && spec.isOn(other)))
                .toList();
        return Row.of("hasFeature", allowed).with("nodes", nodes);
    }

    public void take(Task task, String name, String description) {
        change(task, vm -> {
            ApiError.failIf(vm.isTemplate(), "you can't take a snapshot if it's a template");
            ApiError.failIf(vm.snapshots.containsKey(name), "snapshot name '" + name + "' already used");
            ApiError.failIf(
                    !Drive.allIn(vm.config).stream().allMatch(this::allowsSnapshots),
                    "snapshot feature is not available");
            var kept = new TreeMap<>(vm.config);
            kept.keySet().removeIf(key -> key.startsWith("unused"));
            kept.put("description", Vm.stored("description", description));
            kept.put("snaptime", String.valueOf(cluster.timeline.seconds()));
            vm.snapshots.put(name, kept);
            vm.config.put("parent", name);
        });
    }

    public void describe(String name, String description) {
        change(TaskContext.REQUEST, vm -> kept(vm, name).put("description", Vm.stored("description", description)));
    }

    public void delete(Task task, String name) {
        change(task, vm -> {
            String parent = kept(vm, name).get("parent");
            vm.snapshots.remove(name);
            Stream.concat(Stream.of(vm.config), vm.snapshots.values().stream())
                    .forEach(child -> child.computeIfPresent("parent", (key, old) -> old.equals(name) ? parent : old));
        });
    }

    /** Stops the VM. Disks that came after the snapshot become unused, and the VM gets a new generation id. */
    public void rollBack(Task task, String name) {
        kept(cluster.vms.load(node, vmId), name);
        new Stop(cluster, task).stop(node, vmId, false);
        change(task, vm -> {
            var restored = new TreeMap<>(kept(vm, name));
            restored.keySet().removeAll(Set.of("description", "snaptime"));
            restored.computeIfPresent("vmgenid", (key, id) -> id.equals("0") ? id : ConfigValues.newUuid());
            restored.put("parent", name);
            List<Drive> newer = Drive.allIn(vm.config).stream()
                    .filter(drive -> !drive.isRemovable())
                    .filter(drive -> Drive.allIn(restored).stream()
                            .noneMatch(old -> old.file().equals(drive.file())))
                    .toList();
            vm.config.keySet().removeIf(key -> !key.matches("description|unused\\d+"));
            vm.config.putAll(restored);
            Drive.allIn(restored).forEach(this::restoreSize);
            newer.forEach(new OwnedVolumes(cluster.storages, vm)::detach);
            vm.normalize();
        });
    }

    static Map<String, String> kept(Vm vm, String name) {
        return Optional.ofNullable(vm.snapshots.get(name))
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

    private void change(TaskContext task, Consumer<Vm> change) {
        cluster.locks.hold(task, vmId, () -> {
            Vm vm = cluster.vms.load(node, vmId);
            vm.checkLock();
            task.simulateWork();
            change.accept(vm);
        });
    }
}
