package dev.pulumiproxmox.guest;

import dev.pulumiproxmox.guest.apply.SharedDisks;
import dev.pulumiproxmox.guest.config.GuestDrive;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.plan.DeclaredVolume;
import dev.pulumiproxmox.guest.plan.DesiredGuest;
import dev.pulumiproxmox.guest.plan.GuestPlan;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.Collection;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the plan for a guest, as state remembers it, into the answer to a Diff. */
public final class GuestDiff {
    private static final PropertyPath VM_ID = PropertyPath.of("vmId");

    private GuestDiff() {}

    /**
     * The changes of the plan, and those that need no step.
     *
     * @param other the paths that this kind of guest counts as changed beside the plan's
     * @param collides whether a successor could not exist beside the guest
     */
    public static Changes of(
            DesiredGuest desired,
            LiveGuest<?> guest,
            GuestPlan plan,
            Collection<PropertyPath> other,
            boolean collides,
            Call call) {
        Set<PropertyPath> updates = new HashSet<>(plan.changes());
        if (desired.memory().isBeingCreated()) {
            // What a failed create has not set yet is no change, and must not make replaceOnChanges destroy the guest.
            updates.removeIf(path -> !desired.isEdited(path));
        }
        updates.addAll(other);
        if (desired.stage() != Stage.COMPLETE && updates.isEmpty()) {
            updates.add(PropertyPath.of("status"));
        }
        if (updates.isEmpty()) {
            // No Update will follow to say them.
            plan.warnings().forEach(warning -> call.warn(warning.message()));
        }
        // The engine asks about an unchecked, unknown source only when it is about to delete that source before its
        // successor.
        if (!call.isDeclared() && desired.inputs().isUnknown(PropertyPath.of("cloneFrom"))) {
            call.warn(
                    "The source of this clone is destroyed before its successor is made, as it is when it has a fixed vmId. Pulumi first destroys every "
                            + guest.kind().noun()
                            + " that lists cloneFrom in replaceOnChanges, all at once. To rebuild them one at a time, give the new template another vmId or none.");
        }
        Integer vmId = desired.args().vmId();
        // Before it deletes a dependency, the engine asks with unknown inputs and no check whether the guest must go
        // too. Then the id may well stay, and if it does not, the diff that follows the check replaces the guest.
        boolean replaces = vmId != null ? vmId != guest.id() : desired.inputs().isUnknown(VM_ID) && call.isDeclared();
        return new Changes(
                updates,
                replaces ? Set.of(VM_ID) : Set.of(),
                collides || Objects.equals(vmId, guest.id()) || sharesVolume(desired, guest));
    }

    /** Whether a successor would write to a volume that the guest writes to. */
    private static boolean sharesVolume(DesiredGuest desired, LiveGuest<?> guest) {
        Set<String> written = Stream.of(guest.config(), guest.current())
                .flatMap(SharedDisks::writable)
                .map(GuestDrive::file)
                .collect(Collectors.toSet());
        Value yes = new Value.Bool(true);
        return desired.declared().devices().values().stream()
                .anyMatch(device -> written.contains(
                                DeclaredVolume.at(desired.inputs(), device).volume())
                        && !yes.equals(desired.inputs().at(device.child("multiAttach")))
                        && !yes.equals(desired.inputs().at(device.child("readOnly"))));
    }
}
