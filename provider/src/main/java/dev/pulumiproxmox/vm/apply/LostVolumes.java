package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.plan.SeedDrive;
import dev.pulumiproxmox.vm.plan.Step;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Tells the gate which volumes a step frees or renames. */
public final class LostVolumes {
    private LostVolumes() {}

    /** A destroy frees every volume that the VM owns and names anywhere. */
    public static Gate.Loss ofDestroy(Gate gate, LiveVm vm) {
        Stream<Drive> inSnapshots = gate.cluster().holders().inSnapshots(gate.context(), vm.id()).stream()
                .map(hold -> new Drive(hold.key(), Map.of("file", hold.volume())));
        return of(vm, Stream.concat(all(vm), inSnapshots), PropertyPath.ROOT, "destroyed");
    }

    /** Of a move, a migration or a conversion; any other step loses nothing. */
    static Gate.Loss ofStep(Gate gate, Step step, DesiredState desired, LiveVm vm) {
        // No one else can hold the volumes that this call has just made.
        Stream<Drive> drives = isNew(desired) ? Stream.empty() : all(vm);
        if (step instanceof Step.Move move) {
            PropertyPath disk = desired.declared().devices().getOrDefault(move.slot(), PropertyPath.of("cloneFrom"));
            return of(
                    vm,
                    drives.filter(drive -> drive.slot().equals(move.slot())),
                    disk.child("storage"),
                    "given another storage");
        } else if (step instanceof Step.Migrate) {
            Stream<Drive> local = drives.filter(drive -> drive.volume()
                    .filter(volume -> !gate.isShared(vm.node(), volume))
                    .isPresent());
            return of(vm, local, PropertyPath.of("node"), "migrated");
        }
        return of(
                vm,
                drives.filter(drive -> step instanceof Step.Convert convert
                        && (convert.slot() == null
                                ? Slots.isDrive(drive.slot())
                                : drive.slot().equals(convert.slot()))),
                PropertyPath.of("template"),
                "made a template");
    }

    /** Adds an error for each step that the gate would refuse, so that none of the steps before it runs. */
    public static void check(Gate gate, DesiredState desired, LiveVm vm, Plan plan) {
        plan.steps().forEach(step -> gate.check(ofStep(gate, step, desired, vm), plan.problems()));
    }

    static boolean isNew(DesiredState desired) {
        return desired.stage().isCreate() && desired.memory().unfinished() == null;
    }

    private static Stream<Drive> all(LiveVm vm) {
        return Stream.of(vm.config(), vm.current()).flatMap(config -> config.attachedAndUnusedDrives().stream());
    }

    private static Gate.Loss of(LiveVm vm, Stream<Drive> drives, PropertyPath property, String action) {
        List<VolumeId> own = drives.filter(
                        drive -> drive.isOwnedBy(vm.id()) && !drive.isBuiltinSeed() && !SeedDrive.isDiskSeed(drive))
                .flatMap(drive -> drive.volume().stream())
                .distinct()
                .toList();
        return new Gate.Loss(vm.id(), vm.node(), own, property, action);
    }
}
