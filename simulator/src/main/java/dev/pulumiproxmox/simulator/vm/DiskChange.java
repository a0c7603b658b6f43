package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.storage.Volume;
import dev.pulumiproxmox.simulator.task.Task;
import java.util.ArrayList;
import java.util.Map;

/** Grows or moves the disk in one slot. */
public record DiskChange(Cluster cluster, Caller caller, String node, int vmId, Map<String, String> params) {
    private static final String CHANGED = "detected modified configuration - file changed by other user? Try again.";

    /** Every refusal of a resize comes from its task. */
    public void resize(Task task) {
        cluster.locks.hold(task, vmId, () -> {
            Vm vm = cluster.vms.load(node, vmId);
            vm.checkDigest(params.get("digest"), "checksum mismatch (file change by other user?)");
            if (!isOn("skiplock")) {
                vm.checkLock();
            }
            Drive drive = drive(vm);
            var location = cluster.storages.locate(node, drive.file());
            ApiError.failIf(drive.isCdrom(), "you can't resize a cdrom");
            caller.requireSpace(location.store().spec().id());
            long old = location.volume().size();
            String asked = param("size");
            long size = asked.startsWith("+") ? old + Sizes.parse(asked.substring(1)) : Sizes.parse(asked);
            ApiError.failIf(size < old, "shrinking disks is not supported");
            task.simulateWork();
            if (size > old) {
                location.store().resize(location.volume(), size);
                vm.config.put(drive.slot(), drive.withSize(size).print());
            }
        });
    }

    public Vm checkMove() {
        caller.requireSpace(param("storage"));
        Vm vm = cluster.vms.load(node, vmId);
        vm.checkLock();
        vm.checkDigest(params.get("digest"), CHANGED);
        Drive drive = drive(vm);
        ApiError.failIf(drive.isRemovable(), "you can't move a cdrom");
        String format = cluster.storages.nameOf(drive.file()).format();
        ApiError.failIf(
                Storages.storageOf(drive.file()).equals(param("storage"))
                        && params.getOrDefault("format", format).equals(format),
                "you can't move to the same storage with same format");
        cluster.storages.store(node, param("storage")).spec().requireImages();
        ApiError.failIf(
                isOn("delete") && vm.sharesVolume(drive), "you can't move a disk with snapshots and delete the source");
        return vm;
    }

    public void move(Task task) {
        cluster.locks.hold(task, vmId, () -> {
            Vm vm = checkMove();
            Drive drive = drive(vm);
            var source = cluster.storages.locate(node, drive.file());
            var disks = new VolumeAllocator(cluster, task, node, vmId);
            Volume moved;
            try {
                ApiError.failIf(
                        drive.slot().equals("tpmstate0") && vm.isRunning(),
                        "cannot move TPM state while VM is running");
                long limit = Long.parseLong(params.getOrDefault("bwlimit", "0"));
                Volume copy = disks.fullClone(
                        vm, drive, new VolumeAllocator.Target(param("storage"), params.get("format"), limit), false);
                moved = cluster.storages.store(node, copy.storage()).inherit(copy, source.volume());
            } catch (ApiError e) {
                disks.undo();
                throw e.prefixed("storage migration failed: ");
            }
            Drive placed = drive.withVolume(moved).withSize(moved.size());
            vm.config.put(drive.slot(), placed.print());
            if (vm.isTemplate()) {
                new OwnedVolumes(cluster.storages, vm).makeBase(placed);
            }
            if (!isOn("delete")) {
                task.log("adding source volume '%s' as '%s' to config"
                        .formatted(drive.file(), vm.addUnused(drive.file())));
            } else if (source.store().spec().type().allocates()
                    && !source.store().hasLinkedClones(source.name())) {
                task.log("removing source volume '" + drive.file() + "' after successful copy");
                source.free();
            }
        });
    }

    public String targetSlot() {
        return params.getOrDefault("target-disk", param("disk"));
    }

    /** Returns the VM that gets the disk. */
    public Vm checkReassignment() {
        int targetId = Integer.parseInt(param("target-vmid"));
        caller.require("/vms/" + targetId, "VM.Config.Disk");
        if (targetId == vmId) {
            throw ApiError.badParameter("target-vmid", "must be different than source VMID to reassign disk");
        }
        Vm source = cluster.vms.find(vmId).orElseThrow(() -> ApiError.failure("could not find VM " + vmId));
        Vm target =
                cluster.vms.find(targetId).orElseThrow(() -> ApiError.failure("could not find target VM " + targetId));
        ApiError.failIf(
                !source.node().equals(target.node()),
                "Both VMs need to be on the same node (" + source.node() + " != " + target.node() + ")");
        cluster.vms.load(node, vmId).checkLock();
        target.checkLock();
        ApiError.failIf(source.isTemplate() || target.isTemplate(), "Can't move disks from or to template VMs");
        source.checkDigest(params.get("digest"), "VM " + vmId + ": " + CHANGED);
        target.checkDigest(params.get("target-digest"), "VM " + targetId + ": " + CHANGED);
        ApiError.failIf(
                !source.config.containsKey(param("disk")),
                "Disk '" + param("disk") + "' for VM '" + vmId + "' does not exist");
        ApiError.failIf(
                target.config.containsKey(targetSlot()),
                "Target disk key '" + targetSlot() + "' is already in use for VM '" + targetId + "'");
        Drive drive = drive(source);
        ApiError.failIf(drive.isRemovable(), "CD drive contents can't be moved to another VM");
        ApiError.failIf(source.sharesVolume(drive), "Can't move disk used by a snapshot to another VM");
        ApiError.failIf(
                source.isRunning() && !drive.isUnused(),
                "Cannot move disk to another VM while the source VM is running - detach first");
        caller.requireSpace(Storages.storageOf(drive.file()));
        return target;
    }

    public void reassign(Task task) {
        cluster.locks.hold(
                task,
                vmId,
                () -> cluster.locks.hold(task, Integer.parseInt(param("target-vmid")), () -> {
                    Vm target = checkReassignment();
                    Vm source = cluster.vms.load(node, vmId);
                    Drive drive = drive(source);
                    task.simulateWork();
                    var location = cluster.storages.locate(node, drive.file());
                    Volume renamed = location.store()
                            .rename(
                                    location.volume(),
                                    location.store()
                                            .freeName(
                                                    target.id(), location.name().format()));
                    source.config.remove(drive.slot());
                    var bootOrder = new ArrayList<>(source.bootOrder());
                    if (bootOrder.remove(drive.slot())) {
                        source.config.put("boot", Vm.printBootOrder(bootOrder));
                    }
                    if (targetSlot().startsWith("unused")) {
                        target.config.put(targetSlot(), renamed.id());
                    } else {
                        var attach =
                                Map.of(targetSlot(), drive.withVolume(renamed).print());
                        new Update(
                                        cluster,
                                        caller,
                                        task,
                                        target,
                                        UpdateRequest.of(cluster, caller, node, target.id(), attach))
                                .run();
                    }
                }));
    }

    private Drive drive(Vm vm) {
        return vm.drive(param("disk"))
                .orElseThrow(() -> ApiError.failure("disk '" + param("disk") + "' does not exist"));
    }

    private String param(String name) {
        return params.getOrDefault(name, "");
    }

    private boolean isOn(String name) {
        return param(name).equals("1");
    }
}
