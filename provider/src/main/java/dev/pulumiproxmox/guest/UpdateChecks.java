package dev.pulumiproxmox.guest;

import dev.pulumiproxmox.gate.PlannedLosses;
import dev.pulumiproxmox.guest.apply.GuestOperation;
import dev.pulumiproxmox.guest.apply.LostVolumes;
import dev.pulumiproxmox.guest.apply.SharedDisks;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.create.Predecessors;
import dev.pulumiproxmox.guest.plan.DesiredGuest;
import dev.pulumiproxmox.guest.plan.GuestPlan;
import dev.pulumiproxmox.protocol.model.Problems;
import java.util.function.Predicate;

/** What the preview of any guest's update checks about the volumes that other guests and resources use. */
public final class UpdateChecks {
    private UpdateChecks() {}

    /**
     * The plan's own problems, with those of the volumes that it frees or writes to. The run remembers both for later resources.
     *
     * @param waitsForReboot whether a running guest keeps what it has in a slot until its next start
     */
    public static Problems of(
            GuestOperation<?> operation,
            Predecessors<?> predecessors,
            DesiredGuest desired,
            LiveGuest<?> guest,
            GuestPlan plan,
            Predicate<String> waitsForReboot) {
        operation
                .memory()
                .planChange(
                        guest.id(),
                        plan.result().drives().stream()
                                .map(drive -> drive.slot())
                                .filter(slot -> !guest.config().has(slot))
                                .toList());
        SharedDisks sharedDisks = new SharedDisks(operation);
        Problems found = plan.copyProblems();
        found.addAll(LostVolumes.check(operation.gate(), desired, guest, plan));
        found.addAll(sharedDisks.check(
                desired,
                guest,
                plan,
                hold -> predecessors.isChanging(hold.guest().id()),
                0));
        LostVolumes.ofPlan(operation.gate(), desired, guest, plan)
                .forEach(loss -> PlannedLosses.of(operation.memory()).lose(loss, found));
        sharedDisks.notePlanned(guest, plan, waitsForReboot);
        return found;
    }
}
