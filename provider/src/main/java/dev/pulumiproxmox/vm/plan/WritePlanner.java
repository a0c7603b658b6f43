package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.step.ChangePool;
import dev.pulumiproxmox.vm.step.Eject;
import dev.pulumiproxmox.vm.step.Flush;
import dev.pulumiproxmox.vm.step.Reboot;
import dev.pulumiproxmox.vm.step.Step;
import dev.pulumiproxmox.vm.step.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Gathers the drafted keys into as few writes as Proxmox allows. */
final class WritePlanner {
    private static final String PROTECTION = "protection";

    private WritePlanner() {}

    static void plan(Draft draft) {
        VmConfig live = draft.live().config();
        VmConfig config = draft.config();
        if (draft.desired().stage() != Stage.COMPLETE) {
            draft.live().pendingKeys().stream()
                    .filter(key -> Stream.of(
                                    draft.desired().declared(), draft.desired().owned())
                            .anyMatch(declared -> declared.pathOf(key).isPresent()))
                    .findFirst()
                    .ifPresent(key -> draft.add(Draft.Phase.FLUSH, new Flush(key)));
        }
        Map<String, String> sets = new TreeMap<>();
        List<String> deletes = new ArrayList<>();
        for (String key : draft.reasons().keySet()) {
            String text = config.get(key);
            if (key.equals(GuestConfig.POOL)) {
                draft.add(Draft.Phase.VOLUMES, new ChangePool(live.get(key), text));
            } else if (text != null) {
                sets.put(key, text);
            } else if (live.has(key) && !draft.vacated().contains(key)) {
                deletes.add(key);
            }
        }
        // Proxmox will not destroy a disk that a snapshot holds, so then a seed is detached like any other.
        List<String> seedDisks = draft.vacated().stream()
                .filter(key -> live.drive(key)
                        .filter(Drive::isSeedDisk)
                        .filter(seed -> !draft.facts().inSnapshot().test(seed.file()))
                        .isPresent())
                .toList();
        List<String> leaving =
                draft.vacated().stream().filter(key -> !seedDisks.contains(key)).toList();
        leaving.forEach(slot -> planEject(draft, slot));
        // A slot is free for another device, and Proxmox's cloud-init drive for
        // another slot, only after a write of its own.
        boolean vacateFirst = draft.migrates()
                || leaving.stream().anyMatch(config::has)
                || config.drives().stream().anyMatch(drive -> drive.isBuiltinSeed() && drive.isAllocation());

        Map<String, String> protect = planProtection(draft);
        boolean removesLast = leaving.isEmpty();
        if (!seedDisks.isEmpty()) {
            draft.add(Draft.Phase.DESTROY, new Write(removesLast ? protect : Map.of(), seedDisks, true));
        }
        if (vacateFirst && !leaving.isEmpty()) {
            draft.add(Draft.Phase.VACATE, new Write(protect, leaving, false));
        } else if (!leaving.isEmpty()) {
            deletes.addAll(leaving);
            sets.putAll(protect);
        }
        if (!sets.isEmpty() || !deletes.isEmpty()) {
            draft.add(Draft.Phase.WRITE, new Write(sets, deletes, false));
        }
    }

    /**
     * A seed disk whose unplug the guest refused waits to be destroyed. If a snapshot has been taken since, Proxmox can
     * never do that: the disk stays attached, and every write to the stopped VM fails. So it is detached instead.
     */
    static void spareHeldSeedDisks(Draft draft) {
        LiveVm vm = draft.live();
        List<Step> steps = draft.steps();
        boolean appliesPending = draft.isHot() ? steps.contains(new Reboot()) : !steps.isEmpty();
        if (!appliesPending) {
            return;
        }
        for (Drive drive : vm.current().drives()) {
            if (!drive.isSeedDisk()
                    || vm.config().has(drive.slot())
                    || !draft.facts().inSnapshot().test(drive.file())) {
                continue;
            }
            if (!vm.config().isOn(PROTECTION)) {
                // The removal that is sent again replaces the one that would destroy the disk.
                draft.add(Draft.Phase.STAGE, new Flush(drive.slot()));
            } else if (!draft.isHot()) {
                // Protection forbids a removal, so the old one is taken back, and the next plan makes a new one.
                draft.add(Draft.Phase.STAGE, Write.of(drive.slot(), vm.current().get(drive.slot())));
            }
        }
    }

    /** A running VM may keep a removed drive until its next start, but lets go of the medium at once. */
    private static void planEject(Draft draft, String slot) {
        Drive drive = draft.live().config().drive(slot).orElse(null);
        boolean holdsIso = drive != null && drive.isCdrom() && drive.volume().isPresent() && !drive.isBuiltinSeed();
        if (!holdsIso
                || !draft.isHot()
                || !draft.live().current().has(slot)
                || draft.steps().contains(new Eject(slot))) {
            return;
        }
        draft.add(Draft.Phase.EJECT, draft.hasSeedIn(slot) ? new Eject(slot) : Write.of(slot, Drive.EMPTY_CDROM));
    }

    /**
     * Protection forbids the removal of any drive, and must be lifted in an earlier write. It is lifted for a seed and for
     * a VM that is being created, which holds no data yet. Returns what the last removal must set to put it back.
     */
    private static Map<String, String> planProtection(Draft draft) {
        DesiredState desired = draft.desired();
        VmConfig live = draft.live().config();
        List<Drive> removed = draft.vacated().stream()
                .flatMap(key -> live.drive(key).stream())
                .toList();
        if (removed.isEmpty()) {
            return Map.of();
        }

        boolean exempt =
                desired.stage().isCreate() || removed.stream().allMatch(drive -> draft.hasSeedIn(drive.slot()));
        boolean managed = !desired.isFrozen(PropertyPath.of(PROTECTION))
                && Stream.of(desired.declared(), desired.owned())
                        .anyMatch(declared -> declared.pathOf(PROTECTION).isPresent());
        // While a removal is still to come, the protection that the VM had may have been lifted by ourselves.
        boolean liftedByUs = exempt && !managed && desired.untouched().isProtected();
        boolean stays = draft.config().isOn(PROTECTION) || liftedByUs;
        if (live.isOn(PROTECTION) && stays && !exempt) {
            removed.stream()
                    .filter(drive -> !draft.hasSeedIn(drive.slot()))
                    .forEach(drive -> draft.refuse(
                            draft.reasons()
                                    .getOrDefault(drive.slot(), Set.of())
                                    .iterator()
                                    .next(),
                            "VM " + draft.live().id() + " is protected, so Proxmox will not remove " + drive.slot(),
                            "Set protection to false for this run"));
        } else if (live.isOn(PROTECTION)) {
            draft.add(Draft.Phase.UNPROTECT, Write.of(PROTECTION, "0"));
        }
        return stays ? Map.of(PROTECTION, "1") : Map.of();
    }
}
