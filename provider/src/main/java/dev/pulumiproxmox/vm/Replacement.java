package dev.pulumiproxmox.vm;

import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.vm.apply.LostVolumes;
import dev.pulumiproxmox.vm.apply.MarkedVms;
import dev.pulumiproxmox.vm.apply.OwnVm;
import dev.pulumiproxmox.vm.apply.VmOperation;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmSettings;
import dev.pulumiproxmox.vm.create.UnfinishedVms;
import dev.pulumiproxmox.vm.plan.DeclaredVolume;
import dev.pulumiproxmox.vm.plan.SeedDrive;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes sure that a replacement can be finished, before either of its halves is done. */
record Replacement(VmOperation operation, VmState old, Props<VmArgs> successor) {
    private static final PropertyPath VM_ID = PropertyPath.of("vmId");

    static String describeLoss(VmState old, Props<VmArgs> successor) {
        List<String> volumes = ownVolumes(old.recall()).toList();
        return (successor.isUnknown(VM_ID) ? "vmId is not known yet. If it changes, the" : "The")
                + " replacement destroys VM " + old.vmId()
                + (volumes.isEmpty() ? "." : " with the data on " + String.join(", ", volumes) + ".");
    }

    /** For a create that comes first. Should this run be killed, only the successor may have a marker. */
    void begin() {
        Problems problems = new Problems();
        Optional<LiveVm> vm = check(problems);
        problems.throwIfErrors();
        if (!old.isKnownByMarker()) {
            vm.ifPresent(found -> MarkedVms.clear(operation, found));
        }
    }

    /** Adds what would stop the old VM's destroy, or leave the new one without something that it needs. Returns the old VM. */
    Optional<LiveVm> check(Problems problems) {
        Gate gate = operation.gate();
        LiveVm vm = new OwnVm(operation, old).find().orElse(null);
        checkId(vm, problems);
        if (vm == null) return Optional.empty();
        if (vm.current().isOn("protection")) {
            problems.error(
                    PropertyPath.of("protection"),
                    "VM " + vm.id() + " is protected, so it cannot be replaced",
                    "First set protection to false in a run of its own");
        }
        Gate.Loss loss = LostVolumes.ofDestroy(gate, vm);
        gate.check(loss, problems);
        VmSettings.declared(successor).devices().values().forEach(disk -> {
            String volume = DeclaredVolume.at(successor, disk).volume();
            if (loss.volumes().stream().anyMatch(own -> own.toString().equals(volume))) {
                problems.error(
                        disk.child("volume"),
                        volume + " belongs to VM " + vm.id() + ", and would be freed with it",
                        "Give the new VM a copy of the disk, or keep the VM");
            }
        });

        return Optional.of(vm);
    }

    /** An id that is taken is no obstacle if an earlier run has begun the successor on it. */
    private void checkId(@Nullable LiveVm vm, Problems problems) {
        Integer id = successor.value().vmId();
        if (id == null || (vm != null && id == vm.id()) || operation.cluster().isIdFree(operation.context(), id))
            return;
        boolean resumes = operation.cluster().vms().fresh(operation.context()).containsKey(id)
                && operation
                        .reader()
                        .find(id)
                        .filter(found -> UnfinishedVms.isBegunBy(operation.call(), found))
                        .isPresent();
        if (!resumes) {
            problems.error(
                    VM_ID,
                    "guest " + id + " already exists, so VM " + old.vmId() + " is not replaced",
                    "Choose a free id, or free this one in a run of its own");
        }
    }

    private static Stream<String> ownVolumes(LiveVm vm) {
        return vm.config().attachedAndUnusedDrives().stream()
                .filter(drive ->
                        drive.isOwnedBy(vm.id()) && SeedDrive.recognise(drive).isEmpty())
                .map(Drive::file);
    }
}
