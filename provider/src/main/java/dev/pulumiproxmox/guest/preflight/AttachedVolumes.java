package dev.pulumiproxmox.guest.preflight;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.config.RunMemory;
import dev.pulumiproxmox.gate.PlannedLosses;
import dev.pulumiproxmox.guest.config.GuestDrive;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.plan.DeclaredVolume;
import dev.pulumiproxmox.guest.plan.DesiredGuest;
import dev.pulumiproxmox.guest.plan.GuestPlan;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.Permissions;
import dev.pulumiproxmox.pve.SharedRead;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The existing disks that a plan attaches or copies, which must be on the node where the guest will be. */
public record AttachedVolumes(Preflight preflight, DesiredGuest desired, LiveGuest<?> guest, GuestPlan plan) {
    public void check() {
        refuseOwnersId();
        named().forEach((path, volume) -> {
            if (mayArrive(volume) || preflight.memory().willHaveFile(volume, node())) {
                return;
            }
            if (!mayList(volume)) {
                needToUse(volume);
            } else if (isMissing(node(), volume)) {
                preflight
                        .problems()
                        .error(
                                path,
                                "node " + node() + " has no " + volume,
                                home(volume)
                                        .map(home -> "It is on node " + home + ": put the "
                                                + guest.kind().noun() + " there, or the volume on a shared storage")
                                        .orElse("Check its name, and the node that it is on"));
            }
        });
    }

    /** Two nodes may each have a volume of one name, and then the one beside its owner is meant. */
    public void checkForPlacement() {
        check();
        named().forEach((path, volume) -> home(volume)
                .ifPresent(home ->
                        preflight.problems().error(path, "the owner of " + volume + " is on node " + home, "")));
    }

    /** Also refuses those that another resource of this preview frees. */
    public void notePlanned(String resource) {
        named().forEach((path, volume) -> {
            if (path.last().equals("volume")) {
                PlannedLosses.of(preflight.memory()).attach(volume, resource, path, preflight.problems());
            }
        });
    }

    private void refuseOwnersId() {
        Integer id = desired.args().vmId();
        if (desired.stage() == Stage.NOT_CREATED
                && id != null
                && (id == VolumeId.NO_GUEST
                        || preflight.memory().reservedForVolumes().contains(id)
                        || named().values().stream()
                                .anyMatch(volume -> volume.isOwnedBy(id)
                                        && volume.fileName().contains("-pulumi-")))) {
            preflight
                    .problems()
                    .error(
                            PropertyPath.of("vmId"),
                            id + " is kept for volumes, which a " + guest.kind().noun()
                                    + " with that id would free when it is destroyed",
                            "Choose another id");
        }
    }

    private Map<PropertyPath, VolumeId> named() {
        Map<PropertyPath, VolumeId> named = new TreeMap<>();
        for (GuestDrive drive : plan.result().drives()) {
            PropertyPath disk = desired.declared().devices().get(drive.slot());
            if (disk == null || drive.isCdrom()) continue;
            DeclaredVolume wanted = DeclaredVolume.at(desired.inputs(), disk);
            if (drive.file().equals(wanted.volume())) {
                drive.volume()
                        .filter(volume -> !guest.holds(volume))
                        .ifPresent(volume -> named.put(disk.child("volume"), volume));
            } else if (wanted.fileId() != null && drive.isAllocation()) {
                VolumeId.parse(wanted.fileId())
                        .filter(volume -> volume.content().equals("images") && !guest.holds(volume))
                        .ifPresent(volume -> named.put(disk.child("fileId"), volume));
            }
        }
        return named;
    }

    /** Proxmox lists another guest's volume only to those who may attach it. */
    private boolean mayList(VolumeId volume) {
        Permissions held = preflight.permissions();
        String storage = "/storage/" + volume.storage();
        return held.has(storage, "Datastore.Allocate")
                || (held.has(storage, "Datastore.Audit")
                        && volume.owner().stream().anyMatch(id -> held.has("/vms/" + id, "VM.Config.Disk")));
    }

    private void needToUse(VolumeId volume) {
        volume.owner().stream()
                .filter(id -> desired.stage() == Stage.NOT_CREATED || id != guest.id())
                .forEach(id -> {
                    preflight.need("/storage/" + volume.storage(), "Datastore.Audit");
                    preflight.need("/vms/" + id, "VM.Config.Disk");
                });
    }

    /** Another guest that this preview creates or changes may bring the volume. */
    private boolean mayArrive(VolumeId volume) {
        RunMemory memory = preflight.memory();
        return volume.owner().stream()
                .filter(id -> desired.stage() == Stage.NOT_CREATED || id != guest.id())
                .anyMatch(id -> memory.willCreateVm(id) || memory.willChangeVm(id));
    }

    /** The other node that has the volume on its local storage, beside the guest that owns it. */
    private Optional<String> home(VolumeId volume) {
        Listed.Storage here =
                preflight.cluster().storages(node()).get(preflight.context()).get(volume.storage());
        if (here != null && here.shared()) {
            return Optional.empty();
        }
        return volume.owner().stream()
                .mapToObj(
                        id -> preflight.cluster().vms().get(preflight.context()).get(id))
                .filter(Objects::nonNull)
                .map(Listed.Vm::node)
                .filter(node -> !node.equals(node()) && !isMissingOrDown(node, volume))
                .findFirst();
    }

    private boolean isMissingOrDown(String node, VolumeId volume) {
        Listed.Node listed =
                preflight.cluster().nodes().get(preflight.context()).get(node);
        return listed == null || !listed.online() || isMissing(node, volume);
    }

    private boolean isMissing(String node, VolumeId volume) {
        Listed.Storage storage =
                preflight.cluster().storages(node).get(preflight.context()).get(volume.storage());
        if (storage == null || !storage.active()) {
            return preflight.permissions().maySeeStorage(volume.storage());
        }
        // Proxmox lists a volume under the content type of its owner's kind, and only if the storage has that type.
        List<String> contents = Stream.of(GuestKind.values())
                .map(GuestKind::diskContent)
                .filter(storage::takes)
                .toList();
        return contents.stream().allMatch(content -> isUnlisted(node, volume, content))
                && contents.contains(ownersKind(volume).diskContent());
    }

    /** A volume whose id no guest has counts as a VM's. */
    private GuestKind ownersKind(VolumeId volume) {
        Map<Integer, Listed.Vm> guests = preflight.cluster().vms().get(preflight.context());
        return volume.owner().stream()
                .mapToObj(guests::get)
                .filter(Objects::nonNull)
                .map(Listed.Vm::kind)
                .findFirst()
                .orElse(GuestKind.VM);
    }

    private boolean isUnlisted(String node, VolumeId volume, String content) {
        // A linked clone's volume is listed with its base, and may be declared without it.
        Predicate<Map<VolumeId, Long>> lacks = volumes -> volumes.keySet().stream()
                .noneMatch(listed -> listed.equals(volume) || listed.name().endsWith("/" + volume.name()));
        SharedRead<Map<VolumeId, Long>> listing = preflight.cluster().files().list(node, volume.storage(), content);
        return listing.ifAllowed(preflight.context()).filter(lacks).isPresent()
                && lacks.test(listing.fresh(preflight.context()));
    }

    private String node() {
        return Objects.requireNonNullElse(desired.node(), guest.node());
    }
}
