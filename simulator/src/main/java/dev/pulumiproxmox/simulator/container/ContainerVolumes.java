package dev.pulumiproxmox.simulator.container;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.storage.Blob;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.storage.Store;
import dev.pulumiproxmox.simulator.task.TaskContext;
import dev.pulumiproxmox.simulator.vm.Drive;
import dev.pulumiproxmox.simulator.vm.VolumeAllocator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Allocates the volumes of one task for a container, and frees them again if it fails. */
final class ContainerVolumes {
    private final Storages storages;
    private final String node;
    private final VolumeAllocator allocator;

    ContainerVolumes(Cluster cluster, TaskContext work, String node, int id) {
        this.storages = cluster.storages;
        this.node = node;
        this.allocator = new VolumeAllocator(cluster, work, node, id);
    }

    /** A new volume shows the size that was asked for, in whole MiB, even where its storage rounded that up. */
    Drive allocateIfRequested(Drive mount, @Nullable Blob content) {
        if (!mount.requestsNewDisk()) {
            return mount.size().map(mount::withSize).orElse(mount);
        }
        Store store = store(Storages.storageOf(mount.file()));
        long size = mount.requestedBytes() / Sizes.MIB * Sizes.MIB;
        return mount.withVolume(allocator.allocate(store, store.spec().type().containerFormat(size), size, content))
                .withSize(size);
    }

    /** Copies the files into a new volume. A limit of 0 KiB a second is none. */
    Drive copy(Drive mount, String storage, long limit) {
        ApiError.failIf(!mount.hasVolume(), "cannot copy volumes of type " + Container.typeOf(mount));
        var source = storages.locate(node, mount.file());
        long size = source.volume().size();
        Store store = store(storage);
        return mount.withVolume(
                        allocator.copy(source, store, store.spec().type().containerFormat(size), limit))
                .withSize(size);
    }

    Drive linkedClone(Drive mount) {
        return mount.withVolume(allocator.linkedClone(mount));
    }

    void undo() {
        allocator.undo();
    }

    /** Frees a volume, unless it is named for another guest. */
    static void freeIfOwned(Storages storages, Container container, Drive mount) {
        if (mount.hasVolume() && storages.nameOf(mount.file()).owner() == container.id()) {
            storages.locate(container.node(), mount.file()).free();
        }
    }

    /** The parameter {@code bwlimit}, in whole KiB a second. */
    static long limitIn(Map<String, String> params) {
        return (long) Double.parseDouble(params.getOrDefault("bwlimit", "0"));
    }

    private Store store(String storage) {
        Store store = storages.store(node, storage);
        ApiError.failIf(
                !store.spec().holds("rootdir"),
                "content type 'rootdir' is not available or configured on storage '" + storage + "'");
        return store;
    }
}
