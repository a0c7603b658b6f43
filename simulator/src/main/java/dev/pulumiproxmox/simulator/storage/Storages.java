package dev.pulumiproxmox.simulator.storage;

import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Timeline;
import dev.pulumiproxmox.simulator.guest.Hypervisor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** All storages of the cluster, and the temporary folder that holds their files. */
public final class Storages implements AutoCloseable {
    private final Map<String, StorageSpec> specs = new LinkedHashMap<>();
    private final Map<String, Store> stores = new HashMap<>();
    private final Map<String, Integer> volumesOfData = new HashMap<>();
    private final Timeline timeline;
    private final Hypervisor hypervisor;
    private final Path folder;

    /** A volume id resolved on a node. The volume need not exist. */
    public record Location(Store store, VolumeName name) {
        public Optional<Volume> find() {
            return store.find(name);
        }

        public Volume volume() {
            return find().orElseThrow(() ->
                    ApiError.failure("volume '" + store.spec().id() + ":" + name.text() + "' does not exist"));
        }

        public String path() {
            return store.spec().path(name);
        }

        public void free() {
            store.free(name);
        }
    }

    public Storages(Collection<StorageSpec> specs, Timeline timeline, Hypervisor hypervisor) throws IOException {
        specs.forEach(spec -> this.specs.put(spec.id(), spec));
        this.timeline = timeline;
        this.hypervisor = hypervisor;
        this.folder = Files.createTempDirectory("proxmox-simulator-");
    }

    /** False for paths, {@code none} and {@code cdrom}. */
    public static boolean isVolumeId(String file) {
        return !file.startsWith("/") && file.contains(":");
    }

    public static String storageOf(String volumeId) {
        ApiError.failIf(!isVolumeId(volumeId), "unable to parse volume ID '" + volumeId + "'");
        return volumeId.substring(0, volumeId.indexOf(':'));
    }

    public Collection<StorageSpec> specs() {
        return specs.values();
    }

    public StorageSpec spec(String id) {
        return Optional.ofNullable(specs.get(id))
                .orElseThrow(() -> ApiError.failure("storage '" + id + "' does not exist"));
    }

    public StorageSpec specOf(String volumeId) {
        return spec(storageOf(volumeId));
    }

    public VolumeName nameOf(String volumeId) {
        return VolumeName.parse(specOf(volumeId).type(), volumeId.substring(volumeId.indexOf(':') + 1));
    }

    public Store store(String node, String id) {
        StorageSpec spec = spec(id);
        ApiError.failIf(!spec.isOn(node), "storage '" + id + "' is not available on node '" + node + "'");
        return stores.computeIfAbsent(spec.isShared() ? id : id + "@" + node, key -> new Store(spec, this));
    }

    public Location locate(String node, String volumeId) {
        return new Location(store(node, storageOf(volumeId)), nameOf(volumeId));
    }

    /** Refuses a caller who may not use a volume for the VM {@code vmId}, which is 0 for no VM. */
    public void checkAccess(Caller caller, int vmId, String volumeId) {
        if (!isVolumeId(volumeId)) {
            ApiError.failIf(
                    !caller.isRoot(),
                    "Only root can pass arbitrary filesystem paths. at /usr/share/perl5/PVE/Storage.pm line 651.");
            return;
        }
        VolumeName name = nameOf(volumeId);
        String path = "/storage/" + storageOf(volumeId);
        if (caller.has(path, "Datastore.Allocate") || (name.owner() != 0 && name.owner() == vmId)) {
            return;
        }
        ApiError.failIf(
                name.content().equals("snippets") || (name.isImage() && name.owner() == 0),
                "missing privileges to access " + volumeId);
        if (name.isImage()) {
            caller.require(path, "Datastore.Audit");
            caller.require("/vms/" + name.owner(), "VM.Config.Disk");
        } else {
            caller.requireAny(path, "Datastore.AllocateSpace Datastore.Audit");
        }
    }

    /** A name for a file that does not exist yet. Needs no lock. */
    public Path newFile() {
        return folder.resolve(UUID.randomUUID().toString());
    }

    @Override
    public void close() throws IOException {
        if (Files.exists(folder)) {
            try (var files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.deleteIfExists(file);
                }
            }
            Files.delete(folder);
        }
    }

    long now() {
        return timeline.seconds();
    }

    void retain(Volume volume) {
        Optional.ofNullable(volume.blob()).ifPresent(Blob::retain);
        volumesOfData.merge(volume.dataId(), 1, Integer::sum);
    }

    void release(Volume volume) {
        Optional.ofNullable(volume.blob()).ifPresent(Blob::release);
        if (volumesOfData.merge(volume.dataId(), -1, Integer::sum) == 0) {
            volumesOfData.remove(volume.dataId());
            hypervisor.discard(volume.dataId());
        }
    }
}
