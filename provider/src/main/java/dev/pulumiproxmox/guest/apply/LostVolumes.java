package dev.pulumiproxmox.guest.apply;

import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.guest.config.GuestDrive;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.plan.DesiredGuest;
import dev.pulumiproxmox.guest.plan.GuestPlan;
import dev.pulumiproxmox.guest.step.FreedVolumes;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Tells the gate which volumes a step frees or renames. */
public final class LostVolumes {
    private LostVolumes() {}

    /** A destroy frees every volume that the guest owns and names anywhere. */
    public static Gate.Loss ofDestroy(Gate gate, LiveGuest<?> guest) {
        // A snapshot that was taken since this run read them has left its name in the configuration.
        Stream<GuestDrive> inSnapshots =
                gate
                        .cluster()
                        .holders()
                        .inSnapshots(gate.context(), guest.id(), guest.config().has("parent"))
                        .stream()
                        .flatMap(hold ->
                                guest.config().withValues(Map.of("unused0", hold.volume())).unusedDrives().stream());
        return of(guest, Stream.concat(guest.allDrives(), inSnapshots), PropertyPath.ROOT, "destroyed");
    }

    /** Nothing can be lost of a guest that {@code isNew}, since no one else can hold its volumes yet. */
    public static Gate.Loss ofStep(Gate gate, LiveGuest<?> guest, FreedVolumes freed, boolean isNew) {
        Stream<GuestDrive> drives = guest.allDrives()
                .filter(drive -> !isNew && freed.slots().test(drive.slot()))
                .filter(drive -> !freed.localOnly()
                        || drive.volume()
                                .filter(volume -> !gate.isShared(guest.node(), volume))
                                .isPresent());
        return of(guest, drives, freed.property(), freed.action());
    }

    public static Stream<Gate.Loss> ofPlan(Gate gate, DesiredGuest desired, LiveGuest<?> guest, GuestPlan plan) {
        return plan.steps().stream().map(step -> ofStep(gate, guest, step.frees(), desired.isNew()));
    }

    /** An error for each step that the gate would refuse, so that none of the steps before it runs. */
    public static Problems check(Gate gate, DesiredGuest desired, LiveGuest<?> guest, GuestPlan plan) {
        Problems problems = new Problems();
        ofPlan(gate, desired, guest, plan).forEach(loss -> gate.check(loss, problems));
        return problems;
    }

    private static Gate.Loss of(LiveGuest<?> guest, Stream<GuestDrive> drives, PropertyPath property, String action) {
        List<VolumeId> own = drives.filter(drive -> drive.isOwnedBy(guest.id()) && !drive.isSeed())
                .flatMap(drive -> drive.volume().stream())
                .distinct()
                .toList();
        return new Gate.Loss(guest.kind(), guest.id(), guest.node(), own, property, action);
    }
}
