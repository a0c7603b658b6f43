package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.plan.Stage;
import dev.pulumiproxmox.vm.step.FreedVolumes;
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

    static Gate.Loss ofStep(Gate gate, LiveVm vm, FreedVolumes freed, boolean newVm) {
        Stream<Drive> drives = all(vm).filter(drive -> !newVm && freed.slots().test(drive.slot()))
                .filter(drive -> !freed.localOnly()
                        || drive.volume()
                                .filter(volume -> !gate.isShared(vm.node(), volume))
                                .isPresent());
        return of(vm, drives, freed.property(), freed.action());
    }

    public static Stream<Gate.Loss> ofPlan(Gate gate, DesiredState desired, LiveVm vm, Plan plan) {
        return plan.steps().stream().map(step -> ofStep(gate, vm, step.frees(), isNew(desired)));
    }

    /** An error for each step that the gate would refuse, so that none of the steps before it runs. */
    public static Problems check(Gate gate, DesiredState desired, LiveVm vm, Plan plan) {
        Problems problems = new Problems();
        ofPlan(gate, desired, vm, plan).forEach(loss -> gate.check(loss, problems));
        return problems;
    }

    /** Whether this call has just made the VM, so that no one else can hold its volumes. */
    static boolean isNew(DesiredState desired) {
        return desired.stage().isCreate()
                && desired.stage() != Stage.RESUMED
                && desired.memory().unfinished() == null;
    }

    private static Stream<Drive> all(LiveVm vm) {
        return Stream.of(vm.config(), vm.current()).flatMap(config -> config.attachedAndUnusedDrives().stream());
    }

    private static Gate.Loss of(LiveVm vm, Stream<Drive> drives, PropertyPath property, String action) {
        List<VolumeId> own = drives.filter(
                        drive -> drive.isOwnedBy(vm.id()) && !drive.isBuiltinSeed() && !drive.isSeedDisk())
                .flatMap(drive -> drive.volume().stream())
                .distinct()
                .toList();
        return new Gate.Loss(vm.id(), vm.node(), own, property, action);
    }
}
