package dev.pulumiproxmox.volume;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.Holders;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PropertyString;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Retry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Grows a volume. Proxmox resizes a disk only through a VM, so this uses a VM that has it attached, which also lets a
 * running guest see the new size. If no VM has it, it is attached to a temporary, empty VM.
 */
record VolumeGrowth(Preflight checks, Gate gate, VolumeState volume) {
    private static final int FIRST_TEMPORARY_ID = 999_000_000;
    private static final int TEMPORARY_IDS = 999_000;

    /** Volumes of one VM that grow together outdate each other's digest, and a VM has up to 57 disks. */
    private static final int ATTEMPTS = 60;

    private record Slot(String node, int vmId, String key, String digest) {}

    /** Checks the privileges that growing needs. */
    void need() {
        Optional<Slot> slot = attached();
        checks.need("/storage/" + volume.storage(), "Datastore.AllocateSpace");
        if (slot.isPresent()) {
            checks.need("/vms/" + slot.get().vmId(), "VM.Config.Disk");
        } else {
            checks.need("/vms/" + temporaryId(), "VM.Allocate", "VM.Audit", "VM.Config.Disk", "VM.Config.Options");
        }
    }

    /**
     * Brings the volume to at least this size, if one is given, and leaves no temporary VM.
     *
     * @param read reads the volume as it is now
     */
    VolumeState finish(@Nullable DiskSize size, Supplier<VolumeState> read) {
        Retry retry = Retry.upTo(ATTEMPTS, Backoff.RANDOM, checks.context());
        while (true) {
            try {
                removeTemporaryVm();
                if (size != null
                        && (retry.attempt() == 1 || size.compareTo(read.get().diskSize()) > 0)) {
                    grow(size);
                    removeTemporaryVm();
                }
                return read.get();
            } catch (PveException failure) {
                // Proxmox speaks of shrinking if an earlier request has just grown the volume, and the storage rounded
                // up.
                if (retry.isLast()
                        || !(failure instanceof PveException.OutcomeUnknown
                                || failure.says("checksum mismatch")
                                || failure.says("shrinking disks"))) throw failure;
                retry.pause("Proxmox to grow " + volume.volumeId());
            }
        }
    }

    private void grow(DiskSize size) {
        Slot slot = attached().orElseGet(this::attachToTemporaryVm);
        checks.cluster()
                .api()
                .run(
                        checks.context(),
                        ApiRequest.put(
                                        "grow " + volume.volumeId() + " to " + size,
                                        ApiPath.vm(slot.node(), slot.vmId(), "resize"))
                                .with(Map.of("disk", slot.key(), "size", size, "digest", slot.digest())));
    }

    /** The temporary VM, if an interrupted run has left it. It is recognised by its description. */
    Optional<Listed.Vm> temporaryVm(boolean fresh) {
        var listing = checks.cluster().vms();
        return Optional.ofNullable(
                        (fresh ? listing.fresh(checks.context()) : listing.get(checks.context())).get(temporaryId()))
                .filter(Listed.Vm::qemu)
                .filter(vm -> {
                    checks.cluster().api().awaitTasks(checks.context(), vm.node(), vm.id());
                    return checks.cluster().vms().fresh(checks.context()).containsKey(vm.id())
                            && config(vm.node(), vm.id())
                                    .path("description")
                                    .asText()
                                    .strip()
                                    .equals(description());
                });
    }

    /** The volume is named for another VMID, so Proxmox does not free it. */
    void removeTemporaryVm() {
        temporaryVm(true).ifPresent(vm -> {
            ApiRequest request =
                    ApiRequest.delete("destroy the temporary VM " + vm.id(), ApiPath.vm(vm.node(), vm.id()));
            checks.cluster()
                    .api()
                    .run(
                            checks.context(),
                            gate.clear(
                                    request,
                                    new Gate.Loss(
                                            GuestKind.VM,
                                            vm.id(),
                                            vm.node(),
                                            List.of(),
                                            PropertyPath.ROOT,
                                            "destroyed")));
        });
    }

    /**
     * Prefers a running VM, because growing a file without the knowledge of the QEMU process that has it open would
     * damage it.
     */
    private Optional<Slot> attached() {
        Holders holders = checks.cluster().holders();
        List<Holders.Hold> holds = gate.holdersOf(volume.node(), volume.id()).stream()
                .filter(hold -> hold.snapshot() == null && !hold.key().startsWith("unused"))
                .toList();
        List<Holders.Hold> running = holds.stream()
                .filter(hold -> holders.isRunning(checks.context(), hold.guest()))
                .toList();
        if (running.isEmpty()) refuseUnseenWriter();
        for (Holders.Hold hold : running.isEmpty() ? holds : running) {
            if (!hold.guest().qemu() || !hold.volume().equals(volume.volumeId())) {
                if (running.isEmpty()) continue;
                throw new UserError(
                        PropertyPath.of("size"),
                        "the volume cannot be grown through the running " + hold.describe(),
                        "Stop that guest for this run");
            }
            JsonNode config = config(hold.guest().node(), hold.guest().id());
            // The slot may hold another disk until a pending change is applied.
            if (PropertyString.parse(config.path(hold.key()).asText(), "file")
                    .get("file")
                    .equals(Optional.of(volume.volumeId()))) {
                return Optional.of(new Slot(
                        hold.guest().node(),
                        hold.guest().id(),
                        hold.key(),
                        config.path("digest").asText()));
            }
        }

        return Optional.empty();
    }

    /** A raw disk only gets longer, but a qcow2 file has tables that its writer keeps in memory. */
    private void refuseUnseenWriter() {
        if (!volume.shared() || !volume.format().equals("qcow2")) return;
        Map<String, Listed.Node> nodes = checks.cluster().nodes().get(checks.context());
        checks.cluster().vms().get(checks.context()).values().stream()
                .map(guest -> nodes.get(guest.node()))
                .filter(node -> node != null && !node.online())
                .findFirst()
                .ifPresent(node -> {
                    throw new UserError(
                            PropertyPath.of("size"),
                            "node " + node.name()
                                    + " does not answer, and growing the file would damage it if a guest there has it open",
                            "Grow it when that node is back");
                });
    }

    private Slot attachToTemporaryVm() {
        int id = temporaryId();
        checks.cluster()
                .api()
                .run(
                        checks.context(),
                        ApiRequest.post("create the temporary VM " + id, ApiPath.node(volume.node(), "qemu"))
                                .with(Map.of(
                                        "vmid",
                                        id,
                                        "name",
                                        "pulumi-resize",
                                        "description",
                                        description(),
                                        "scsi0",
                                        volume.volumeId())));
        return new Slot(
                volume.node(),
                id,
                "scsi0",
                config(volume.node(), id).path("digest").asText());
    }

    private JsonNode config(String node, int vmId) {
        return checks.cluster()
                .api()
                .get(
                        checks.context(),
                        ApiRequest.get("read VM " + vmId, ApiPath.vm(node, vmId, "config"))
                                .with("current", true));
    }

    /** The id is far from those that guests get, the same in every run, and never the owner's. */
    private int temporaryId() {
        int id = FIRST_TEMPORARY_ID + Math.floorMod(volume.volumeId().hashCode(), TEMPORARY_IDS);
        return id == volume.ownerId() ? id + 1 : id;
    }

    private String description() {
        return "Pulumi made this VM to grow " + volume.volumeId() + ", and removes it.";
    }
}
