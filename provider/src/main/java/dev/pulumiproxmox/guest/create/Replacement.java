package dev.pulumiproxmox.guest.create;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.gate.PlannedLosses;
import dev.pulumiproxmox.guest.apply.GuestOperation;
import dev.pulumiproxmox.guest.apply.LostVolumes;
import dev.pulumiproxmox.guest.apply.MarkedGuests;
import dev.pulumiproxmox.guest.apply.OwnGuest;
import dev.pulumiproxmox.guest.config.GuestDrive;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.plan.DeclaredVolume;
import dev.pulumiproxmox.guest.state.GuestState;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes sure that a replacement can be finished, before either of its halves is done. */
public record Replacement<G extends LiveGuest<G>>(GuestOperation<G> operation, GuestState<G> old, Props<?> successor) {
    private static final PropertyPath VM_ID = PropertyPath.of("vmId");

    /** For the preview of a replacement. Without a preflight it only tells what will be lost. */
    public void preview(@Nullable Preflight preflight) {
        Problems found = new Problems();
        Optional<Gate.Loss> loss =
                preflight == null ? Optional.empty() : findOld(found).map(guest -> checkDestroy(guest, found));
        if (preflight == null || loss.isPresent()) {
            operation.call().warn(describeLoss());
        }
        if (successor.isUnknown(VM_ID)) {
            // The id may turn out to be the same, and then nothing is replaced.
            found.errors().forEach(problem -> operation.call().warn(problem.message()));
        } else if (preflight != null) {
            loss.ifPresent(lost -> PlannedLosses.of(operation.memory()).lose(lost, found));
            preflight.problems().addAll(found);
        }
    }

    private String describeLoss() {
        List<String> volumes = ownVolumes(old.recall()).toList();
        return (successor.isUnknown(VM_ID) ? "vmId is not known yet. If it changes, the" : "The")
                + " replacement destroys " + operation.kind().title(old.vmId())
                + (volumes.isEmpty() ? "." : " with the data on " + String.join(", ", volumes) + ".");
    }

    /** For a create that comes first. Should this run be killed, only the successor may have a marker. */
    public void begin() {
        Problems problems = new Problems();
        Optional<G> guest = check(problems);
        problems.throwIfErrors();
        if (!old.isKnownByMarker()) {
            guest.ifPresent(found -> MarkedGuests.clear(operation, found));
        }
    }

    /** Adds what would stop the old guest's destroy, or leave the new one without something that it needs. Returns the old guest. */
    public Optional<G> check(Problems problems) {
        Optional<G> guest = findOld(problems);
        guest.ifPresent(found -> checkDestroy(found, problems));
        return guest;
    }

    private Optional<G> findOld(Problems problems) {
        Optional<G> guest = new OwnGuest<>(operation, old).find();
        checkId(guest.orElse(null), problems);
        return guest;
    }

    private Gate.Loss checkDestroy(G guest, Problems problems) {
        Gate gate = operation.gate();
        if (guest.current().isOn("protection")) {
            problems.error(
                    PropertyPath.of("protection"),
                    guest.title() + " is protected, so it cannot be replaced",
                    "First set protection to false in a run of its own");
        }
        Gate.Loss loss = LostVolumes.ofDestroy(gate, guest);
        gate.check(loss, problems);
        guest.config().catalog().declared(successor).devices().values().forEach(disk -> {
            String volume = DeclaredVolume.at(successor, disk).volume();
            if (loss.volumes().stream().anyMatch(own -> own.toString().equals(volume))) {
                problems.error(
                        disk.child("volume"),
                        volume + " belongs to " + guest.title() + ", and would be freed with it",
                        "Give the new %1$s a copy of the disk, or keep the %1$s"
                                .formatted(guest.kind().noun()));
            }
        });

        return loss;
    }

    /** An id that is taken is no obstacle if an earlier run has begun the successor on it. */
    private void checkId(@Nullable G guest, Problems problems) {
        Integer id = successor.at(VM_ID) instanceof Value.Num number ? Integer.valueOf((int) number.value()) : null;
        if (id == null
                || (guest != null && id == guest.id())
                || operation.cluster().isIdFree(operation.context(), id)) return;
        boolean resumes = operation.cluster().vms().fresh(operation.context()).containsKey(id)
                && operation
                        .reader()
                        .find(id)
                        .filter(found -> UnfinishedGuests.isBegunBy(operation.call(), found))
                        .isPresent();
        if (!resumes) {
            problems.error(
                    VM_ID,
                    "guest " + id + " already exists, so " + operation.kind().title(old.vmId()) + " is not replaced",
                    "Choose a free id, or free this one in a run of its own");
        }
    }

    private static Stream<String> ownVolumes(LiveGuest<?> guest) {
        return guest.config().attachedAndUnusedDrives().stream()
                .filter(drive -> drive.isOwnedBy(guest.id()) && !drive.isSeed())
                .map(GuestDrive::file);
    }
}
