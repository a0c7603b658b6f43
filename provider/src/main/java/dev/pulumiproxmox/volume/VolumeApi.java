package dev.pulumiproxmox.volume;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds, allocates and frees the disks on storages. */
record VolumeApi(Preflight checks, Call call) {
    /** The volumes of one owner on a storage, as they are now. */
    List<VolumeState> list(Listed.Storage storage, @Nullable Integer owner) {
        ApiRequest request = ApiRequest.get(
                        "list storage " + storage.name() + " on node " + storage.node(),
                        ApiPath.storage(storage.node(), storage.name(), "content"))
                .with("vmid", owner);
        return checks.cluster()
                .shared(request, list -> list.valueStream()
                        .filter(entry -> entry.path("content").asText().matches("images|rootdir"))
                        .map(entry -> new VolumeState(
                                entry.path("volid").asText(),
                                storage.node(),
                                storage.name(),
                                new DiskSize(entry.path("size").asLong()).toString(),
                                entry.path("format").asText(),
                                entry.path("vmid").asInt(),
                                storage.shared(),
                                false))
                        .toList())
                .fresh(checks.context());
    }

    /** Empty only if the volume is surely gone. */
    Optional<VolumeState> find(VolumeState stored) {
        Set<String> members = checks.cluster().nodes().get(checks.context()).keySet();
        // The local volumes of a node that has left the cluster are gone with the node.
        if (!stored.shared() && !members.contains(stored.node())) return Optional.empty();
        Listed.Storage storage = (stored.shared()
                        ? everywhere(stored.storage()).stream()
                        : Stream.ofNullable(on(stored.node()).get(stored.storage())))
                .min(Comparator.comparing(seen -> !seen.node().equals(stored.node())))
                .orElseThrow(() -> new UserError(
                        ("Storage %s is disabled, removed or hidden from this login, so it is not known whether %s exists. "
                                        + "Bring it back, or if it is gone for good, run `pulumi state delete` on this resource.")
                                .formatted(stored.storage(), stored.volumeId())));
        Optional<VolumeState> found = list(storage, stored.ownerId()).stream()
                .filter(volume -> volume.volumeId().equals(stored.volumeId()))
                .findFirst();
        if (found.isEmpty()) {
            needToSee(stored.storage(), stored.ownerId());
            checks.report(call);
        }
        return found;
    }

    /** A storage as each node that answers sees it. */
    List<Listed.Storage> everywhere(String name) {
        List<Listed.Storage> found = new ArrayList<>();
        for (Listed.Node node : checks.cluster().nodes().get(checks.context()).values()) {
            try {
                if (node.online())
                    Optional.ofNullable(on(node.name()).get(name))
                            .filter(Listed.Storage::active)
                            .ifPresent(found::add);
            } catch (PveException.Unreachable down) {
                checks.context().progress("node " + node.name() + " does not answer");
            }
        }
        return found;
    }

    /** Proxmox leaves a volume out of its lists for a login that could not attach it. */
    void needToSee(String storage, int owner) {
        if (!checks.permissions().has("/storage/" + storage, "Datastore.Allocate")) {
            checks.need("/storage/" + storage, "Datastore.Audit");
            checks.need("/vms/" + owner, "VM.Config.Disk");
        }
    }

    /** Returns the new volume's id. */
    String allocate(Listed.Storage storage, String name, int owner, DiskSize size, String format) {
        ApiRequest request = ApiRequest.post(
                        "allocate " + name + " on storage " + storage.name(),
                        ApiPath.storage(storage.node(), storage.name(), "content"))
                .with(Map.of("vmid", owner, "filename", name, "size", size.bytes() / 1024, "format", format));
        return checks.cluster().api().write(checks.context(), request).asText();
    }

    void free(VolumeState volume, Gate gate) {
        ApiRequest request = ApiRequest.delete(
                "delete " + volume.volumeId(),
                ApiPath.storage(volume.node(), volume.storage(), "content", volume.volumeId()));
        Gate.Loss loss = Gate.Loss.ownerless(volume.node(), List.of(volume.id()), PropertyPath.ROOT, "deleted");
        checks.cluster().api().run(checks.context(), gate.clear(request, loss));
    }

    private Map<String, Listed.Storage> on(String node) {
        return checks.cluster().storages(node).get(checks.context());
    }
}
