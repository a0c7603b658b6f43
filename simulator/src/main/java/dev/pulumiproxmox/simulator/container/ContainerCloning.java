package dev.pulumiproxmox.simulator.container;

import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.cluster.GuestReferences;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.schema.ContainerKeys;
import dev.pulumiproxmox.simulator.storage.StorageType;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.task.Task;
import dev.pulumiproxmox.simulator.task.TaskContext;
import dev.pulumiproxmox.simulator.vm.ConfigValues;
import dev.pulumiproxmox.simulator.vm.Drive;
import dev.pulumiproxmox.simulator.vm.KeyPrivileges;
import dev.pulumiproxmox.simulator.vm.Snapshots;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Copies a container. The request takes the new id and locks the source, so a source serves one clone at a time. */
public record ContainerCloning(Cluster cluster, Caller caller, String node, int sourceId, Map<String, String> params) {
    /** Checks the request and takes the id. Returns the work that is left for the task. */
    public Consumer<Task> prepare() {
        cluster.access.pools().requireUsable(params.get("pool"));
        cluster.nodes.get(target());
        String storage = params.get("storage");
        if (storage != null) {
            cluster.storages.store(node, storage);
            ApiError.failIf(
                    !cluster.storages.store(target(), storage).spec().isShared() && !target().equals(node),
                    "can't clone to non-shared storage '" + storage + "'");
        }
        cluster.locks.hold(TaskContext.REQUEST, GuestKind.CONTAINER, sourceId, () -> source().checkLock());
        Container source = source();
        cluster.vms.requireFree(newId(), "");
        boolean full =
                params.getOrDefault("full", source.isTemplate() ? "0" : "1").equals("1");
        ApiError.failIf(storage != null && !full, "parameter 'storage' not allowed for linked clones");
        var settings = new TreeMap<>(
                isOfSnapshot() ? Snapshots.kept(source, params.getOrDefault("snapname", "")) : source.config);
        List<Drive> mounts = Drive.allIn(settings);
        mounts.forEach(mount -> checkMount(source, mount, full));
        Container clone = withoutVolumes(settings);
        ApiError.failIf(
                !target().equals(node)
                        && mounts.stream().anyMatch(mount -> !cluster.storages
                                .spec(storageFor(mount))
                                .isShared()),
                "can't clone CT to node '" + target() + "' (CT uses local storage)");

        source.config.put("lock", "disk");
        clone.origin = source.origin;
        cluster.vms.add(clone);
        new GuestReferences(cluster).cloned(source, clone);
        return task -> {
            try {
                copyVolumes(task, clone, mounts, full);
            } finally {
                source.config.remove("lock");
            }
            if (params.containsKey("pool")) {
                cluster.access.pools().assign(newId(), params.get("pool"));
            }
            clone.config.remove("lock");
            clone.moveTo(target());
        };
    }

    private void checkMount(Container source, Drive mount, boolean full) {
        ApiError.failIf(
                !mount.hasVolume(),
                "unable to clone mountpoint '" + mount.slot() + "' (type " + Container.typeOf(mount) + ")");
        caller.requireSpace(storageFor(mount));
        ApiError.failIf(
                full && source.isRunning() && !isOfSnapshot(),
                "Full clone of a running container is only possible from a snapshot");
        StorageType type = cluster.storages.specOf(mount.file()).type();
        ApiError.failIf(
                !full
                        && !(type.linksRawVolumes()
                                && type.allowsLinkedClone(cluster.storages.nameOf(mount.file()), isOfSnapshot())),
                "Linked clone feature for '" + mount.file() + "' is not available");
    }

    /** The clone has new MACs, and keeps all else: its host name, addresses, tags and {@code onboot}. */
    private Container withoutVolumes(Map<String, String> settings) {
        var clone = new Container(cluster.timeline, newId(), node);
        clone.config.putAll(settings);
        clone.config
                .keySet()
                .removeIf(key -> ContainerKeys.isMount(key) || key.matches("template|parent|snaptime|unused\\d+"));
        ConfigValues.nicsIn(clone.config).replaceAll((key, nic) -> {
            new KeyPrivileges(caller, sourceId, null).checkBridge(ContainerKeys.NET.parse(nic));
            return ContainerNetwork.complete(nic, true);
        });
        Stream.of("hostname", "description")
                .filter(key -> !params.getOrDefault(key, "").matches("0?"))
                .forEach(key -> clone.config.put(key, params.getOrDefault(key, "")));
        clone.set("lock", "create").normalize();
        return clone;
    }

    /** The volumes get their numbers in the order of a Perl hash, so not by slot. */
    private void copyVolumes(Task task, Container clone, List<Drive> mounts, boolean full) {
        task.log("creating a clone of container " + sourceId + " with ID " + newId());
        var volumes = new ContainerVolumes(cluster, task, node, newId());
        try {
            for (Drive mount : mounts.stream()
                    .sorted(Comparator.comparing(Drive::slot, cluster.settings.keyOrder))
                    .toList()) {
                if (full) {
                    task.log("create full clone of mountpoint " + mount.slot() + " (" + mount.file() + ")");
                }
                Drive made = full
                        ? volumes.copy(mount, storageFor(mount), ContainerVolumes.limitIn(params))
                        : volumes.linkedClone(mount);
                clone.config.put(mount.slot(), made.print());
            }
            task.simulateWork();
        } catch (ApiError e) {
            volumes.undo();
            new GuestReferences(cluster).abandoned(clone);
            throw e.prefixed("clone failed: ");
        }
    }

    private String storageFor(Drive mount) {
        return params.getOrDefault("storage", Storages.storageOf(mount.file()));
    }

    private Container source() {
        return cluster.vms.loadContainer(node, sourceId);
    }

    private boolean isOfSnapshot() {
        return params.containsKey("snapname");
    }

    private int newId() {
        return Integer.parseInt(params.get("newid"));
    }

    private String target() {
        String target = params.getOrDefault("target", node);
        return target.equals("localhost") ? node : target;
    }
}
