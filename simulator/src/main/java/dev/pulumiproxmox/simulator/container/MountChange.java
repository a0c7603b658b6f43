package dev.pulumiproxmox.simulator.container;

import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.storage.Store;
import dev.pulumiproxmox.simulator.storage.Volume;
import dev.pulumiproxmox.simulator.task.Task;
import dev.pulumiproxmox.simulator.task.TaskContext;
import dev.pulumiproxmox.simulator.vm.Drive;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Resizes a container's volume, or moves it to another storage or another container. */
public record MountChange(Cluster cluster, Caller caller, String node, int id, Map<String, String> params) {
    /** Runs for the request, and again in the task. Returns the new size. */
    public long checkResize() {
        Container container = container();
        container.checkLock();
        // Proxmox takes the request's parameters for keys of the configuration.
        caller.require("/vms/" + id, "VM.Config.Options");
        container.checkDigest(params.get("digest"), Container.MODIFIED);
        var location = cluster.storages.locate(node, mount("disk").file());
        int owner = location.name().owner();
        ApiError.failIf(owner != id, "can't resize mount point owned by another container (" + owner + ")");
        caller.requireSpace(location.store().spec().id());
        long size = location.volume().size();
        String asked = param("size");
        long wanted = asked.startsWith("+") ? size + Sizes.parse(asked.substring(1)) : Sizes.parse(asked);
        ApiError.failIf(wanted < size, "unable to shrink disk size");
        ApiError.failIf(wanted == size, "disk is already at specified size");
        return wanted;
    }

    public void resize(Task task) {
        cluster.locks.hold(task, GuestKind.CONTAINER, id, () -> {
            long size = checkResize();
            task.simulateWork();
            Drive mount = mount("disk");
            var location = cluster.storages.locate(node, mount.file());
            location.store().resize(location.volume(), size);
            container().config.put(mount.slot(), mount.withSize(size).print());
        });
    }

    /** Checks a move to another storage, and locks the container. Returns the work that is left for the task. */
    public Consumer<Task> prepareMove() {
        caller.requireSpace(param("storage"));
        cluster.locks.hold(TaskContext.REQUEST, GuestKind.CONTAINER, id, () -> {
            Container container = container();
            container.checkLock();
            ApiError.failIf(container.isRunning(), "cannot move volumes of a running container");
            ApiError.failIf(
                    param("volume").startsWith("unused"),
                    "cannot move volume '" + param("volume")
                            + "', only configured volumes can be moved to another storage");
            ApiError.failIf(
                    container.inSnapshot(mount("volume").file()) && deletesSource(),
                    "you can't move a volume with snapshots and delete the source");
            container.checkDigest(params.get("digest"), Container.MODIFIED);
            container.config.put("lock", "disk");
        });
        Container container = container();
        return task -> {
            try {
                move(task, container);
            } finally {
                container.config.remove("lock");
            }
        };
    }

    /** Runs for the request, and again in the task. Returns the container that gets the volume. */
    public Container checkReassignment() {
        int targetId = Integer.parseInt(param("target-vmid"));
        caller.require("/vms/" + targetId, "VM.Config.Disk");
        String slot = param("volume");
        ApiError.failIf(slot.equals("rootfs") || targetSlot().equals("rootfs"), "Cannot move to/from 'rootfs'");
        boolean isUnused = slot.startsWith("unused");
        ApiError.failIf(
                isUnused && !targetSlot().startsWith("unused"),
                "Moving an unused volume to a used one is not possible");
        String targetNode = cluster.vms
                .findGuest(targetId)
                .orElseThrow(() -> ApiError.failure("could not find CT " + targetId))
                .node();
        ApiError.failIf(
                !targetNode.equals(node),
                "Both containers need to be on the same node (" + node + " != " + targetNode + ")");
        Container source = container();
        Container target = cluster.vms.loadContainer(node, targetId);
        source.checkLock();
        target.checkLock();
        ApiError.failIf(source.isTemplate() || target.isTemplate(), "Can't move volumes from or to template CT");
        source.checkDigest(params.get("digest"), "Container " + id + ": " + Container.MODIFIED);
        target.checkDigest(params.get("target-digest"), "Container " + targetId + ": " + Container.MODIFIED);
        Drive mount = source.drive(slot)
                .orElseThrow(() -> ApiError.failure("volume '" + slot + "' for container '" + id + "' does not exist"));
        ApiError.failIf(
                target.config.containsKey(targetSlot()),
                "Target volume key '" + targetSlot() + "' is already in use for container '" + targetId + "'");
        ApiError.failIf(source.inSnapshot(mount.file()), "Cannot move volume used by a snapshot to another container");
        ApiError.failIf(!mount.hasVolume(), "Storage does not support moving of this disk to another container");
        ApiError.failIf(
                source.isRunning() && !isUnused,
                "Cannot move in-use volume while the source CT is running - detach or shutdown first");
        caller.requireSpace(Storages.storageOf(mount.file()));
        return target;
    }

    public void reassign(Task task) {
        cluster.locks.hold(task, GuestKind.CONTAINER, id, () -> {
            task.simulateWork();
            Container target = checkReassignment();
            Drive mount = mount("volume");
            var location = cluster.storages.locate(node, mount.file());
            Store store = location.store();
            Volume renamed = store.rename(
                    location.volume(),
                    store.freeName(target.id(), location.name().format()));
            container().config.remove(mount.slot());
            if (targetSlot().startsWith("unused")) {
                target.config.put(targetSlot(), renamed.id());
            } else {
                var changes = new PendingSettings(cluster, target);
                Set<String> touched = changes.stage(
                        Map.of(targetSlot(), mount.withVolume(renamed).print()), List.of(), List.of());
                changes.apply(touched::contains, () -> {}).values().forEach(task::warn);
            }
        });
    }

    public String targetSlot() {
        return params.getOrDefault("target-volume", param("volume"));
    }

    /** With {@code delete}, the source is freed whoever owns it. */
    private void move(Task task, Container container) {
        Drive mount = mount("volume");
        var volumes = new ContainerVolumes(cluster, task, node, id);
        Drive moved;
        try {
            moved = volumes.copy(mount, param("storage"), ContainerVolumes.limitIn(params));
        } catch (ApiError e) {
            volumes.undo();
            throw e;
        }
        var source = cluster.storages.locate(node, mount.file());
        var copy = cluster.storages.locate(node, moved.file());
        Volume volume = copy.store().inherit(copy.volume(), source.volume());
        container.config.put(
                mount.slot(),
                moved.withVolume(container.isTemplate() ? copy.store().makeBase(volume) : volume)
                        .print());
        if (deletesSource() && !source.store().hasLinkedClones(source.name())) {
            source.free();
        } else {
            container.addUnused(mount.file());
        }
    }

    /** Proxmox parses an empty slot as an empty value, and reports what that lacks. */
    private Drive mount(String parameter) {
        String missing = "property is missing and it is not optional";
        return container()
                .drive(param(parameter))
                .orElseThrow(() -> new ApiError(500, "format error", Map.of("mp", missing, "volume", missing)));
    }

    private boolean deletesSource() {
        return param("delete").equals("1");
    }

    private Container container() {
        return cluster.vms.loadContainer(node, id);
    }

    private String param(String name) {
        return params.getOrDefault(name, "");
    }
}
