package dev.pulumiproxmox.vm.seed;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.vm.args.CloudInit;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Draft;
import dev.pulumiproxmox.vm.plan.SeedDrive;
import dev.pulumiproxmox.vm.plan.SeedRules;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.step.Eject;
import dev.pulumiproxmox.vm.step.Move;
import dev.pulumiproxmox.vm.step.UploadSeed;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans the steps that leave a VM with exactly the seed that the program asks for, or that remove our seed. */
public final class SeedPlanner implements SeedRules {
    private static final PropertyPath CLOUD_INIT = BuiltinSettings.CLOUD_INIT;

    private final Draft draft;
    private final DesiredState desired;
    private final List<SeedDrive> attached;

    public SeedPlanner(Draft draft) {
        this.draft = draft;
        this.desired = draft.desired();
        this.attached = new ArrayList<>(draft.seeds());
    }

    @Override
    public void yieldDeclaredSlots() {
        for (SeedDrive seed : List.copyOf(attached)) {
            PropertyPath device = desired.declared().devices().get(seed.slot());
            if (device != null && !desired.isFrozen(device)) {
                remove(seed, device);
            } else if (desired.removals().contains(seed.slot())) {
                remove(seed, PropertyPath.of("removeDevices"));
            }
        }
        desired.declared().devices().forEach(this::emptyOfFormerSeed);
    }

    /**
     * A seed ISO looks like any CD-ROM, so a CD-ROM that is declared in its slot without a medium would otherwise keep
     * it.
     */
    private void emptyOfFormerSeed(String slot, PropertyPath device) {
        CloudInit before = desired.previous().value().cloudInit();
        if (before != null
                && draft.config()
                        .drive(slot)
                        .filter(drive -> drive.file().equals(before.fileId()))
                        .isPresent()
                && PropertyPath.of("cdroms").covers(device)
                && !desired.owned().devices().containsKey(slot)
                && !desired.inputs().has(device.child("fileId"))
                && !desired.isFrozen(device)) {
            draft.set(slot, Drive.EMPTY_CDROM, List.of(device));
        }
    }

    @Override
    public @Nullable SeedMemory plan() {
        CloudInit cloudInit = desired.args().cloudInit();
        if (desired.isFrozen(CLOUD_INIT)
                || desired.inputs().isUnknown(CLOUD_INIT.child("delivery"))
                || desired.inputs().isUnknown(CLOUD_INIT.child("slot"))) {
            return desired.memory().seed();
        } else if (cloudInit == null) {
            withdraw();
            return null;
        }
        DeclaredSeed wanted = DeclaredSeed.of(draft, cloudInit, attached);
        List<PropertyPath> why = reasons();
        SeedDrive kept = attached.stream().filter(wanted::isMetBy).findFirst().orElse(null);
        String slot = kept != null ? kept.slot() : SeedSlots.choose(draft, wanted, attached);
        if (kept == null && wanted.awaitsMac()) {
            // Proxmox assigns the MAC in the write that adds the NIC, so the next plan builds the seed.
            why.forEach(draft::change);
            wanted.upload().ifPresent(upload -> draft.add(Draft.Phase.FINISH, upload));
            return wanted.memory(slot);
        }
        List.copyOf(attached).stream()
                .filter(seed -> !seed.slot().equals(slot))
                .forEach(seed -> remove(seed, why.get(0)));
        if (kept == null) {
            attach(wanted, slot, why);
        } else {
            keep(wanted, kept);
        }
        Optional.ofNullable(wanted.content().edit()).ifPresent(edit -> EditPlanner.plan(draft, edit));
        return wanted.memory(slot);
    }

    @Override
    public boolean hasNewContent(@Nullable SeedMemory seed) {
        SeedMemory last = desired.memory().seed();
        if (seed == null || !mayHaveBooted(desired)) {
            return false;
        } else if (seed.delivery() == Delivery.BUILTIN) {
            return Stream.of(desired.declared(), desired.owned())
                    .flatMap(declared -> declared.values().values().stream())
                    .map(Declared.DeclaredValue::setting)
                    .filter(setting -> BuiltinSettings.isKey(setting.address().key()))
                    .anyMatch(setting -> !setting.isSame(
                                    desired.declared().text(setting.address()),
                                    desired.owned().text(setting.address()))
                            && !(last == null
                                    && setting.isMet(
                                            desired.declared().text(setting.address()),
                                            new VmConfig(desired.memory().config()).get(setting.address()))));
        }
        // For a seed that we build, EditPlanner decides which parts need a boot.
        return seed.instanceId().isEmpty()
                && (last == null || !last.fingerprint().equals(seed.fingerprint()));
    }

    /** If a create failed only in its final wait, the guest has read its seed. */
    static boolean mayHaveBooted(DesiredState desired) {
        SeedMemory last = desired.memory().seed();
        return !desired.stage().isCreate()
                || (last != null && !last.fingerprint().isEmpty());
    }

    /** The edited properties under {@code cloudInit}. If there are none, the seed has drifted as a whole. */
    private List<PropertyPath> reasons() {
        List<PropertyPath> edited = desired.previous().differences(desired.inputs(), CLOUD_INIT);
        return edited.isEmpty() ? List.of(CLOUD_INIT) : edited;
    }

    private void withdraw() {
        SeedMemory last = desired.memory().seed();
        CloudInit before = desired.previous().value().cloudInit();
        boolean hadBuiltin = (last != null && last.delivery() == Delivery.BUILTIN)
                || (before != null && before.delivery() == Delivery.BUILTIN);
        boolean hadOther = last != null || before != null || desired.stage().isCreate();
        List.copyOf(attached).stream()
                .filter(seed -> seed.kind() == SeedDrive.Kind.BUILTIN ? hadBuiltin : hadOther)
                .forEach(seed -> remove(seed, CLOUD_INIT));
    }

    private void keep(DeclaredSeed wanted, SeedDrive kept) {
        boolean staysBehind = draft.migrates()
                && !kept.drive().travels()
                && kept.drive()
                        .storage()
                        .flatMap(name -> draft.facts().storage(draft.node(), name))
                        .filter(Listed.Storage::shared)
                        .isEmpty();
        if (staysBehind) {
            attach(wanted, kept.slot(), List.of(PropertyPath.of("node")));
        } else if (kept.kind() == SeedDrive.Kind.DISK) {
            followDisks(kept.drive());
        } else if (kept.kind() == SeedDrive.Kind.ISO && draft.facts().lostSeed()) {
            // Upload it under the name that the drive refers to, which does not change when the resource is renamed.
            wanted.upload()
                    .ifPresent(upload -> draft.add(
                            Draft.Phase.STAGE,
                            new UploadSeed(draft.node(), kept.drive().volume().orElseThrow(), upload.seed()),
                            CLOUD_INIT));
        }
    }

    /** When the program moves the VM's last disk off a storage, a seed left there would tie the VM to it. */
    private void followDisks(Drive seed) {
        String from = seed.storage().orElseThrow();
        boolean stays = desired.inputs().has(CLOUD_INIT.child("storage"))
                || (draft.isHot() && draft.live().pendingKeys().contains(seed.slot()))
                || disksOn(from, draft.config())
                        .anyMatch(slot -> destination(slot, from).isEmpty());
        if (stays) {
            return;
        }
        // Once this run has moved the disks, only the last run's configuration shows where they were.
        disksOn(from, new VmConfig(desired.memory().config()))
                .filter(slot -> destination(slot, from).isPresent())
                .findFirst()
                .filter(slot -> !draft.facts().inSnapshot().test(seed.file()))
                .ifPresent(slot -> {
                    String to = destination(slot, from).orElseThrow();
                    draft.add(
                            Draft.Phase.MOVE,
                            new Move(seed.slot(), to, DeclaredSeed.diskFormat(draft, to), CLOUD_INIT.child("storage")));
                });
    }

    private static Stream<String> disksOn(String storage, VmConfig config) {
        return config.drives().stream()
                .filter(drive -> Slots.isOnBus(drive.slot()) && !drive.isCdrom() && !drive.isSeedDisk())
                .filter(drive -> drive.storage().equals(Optional.of(storage)))
                .map(Drive::slot);
    }

    /** The other storage that the program wants a disk on, if any. */
    private Optional<String> destination(String slot, String from) {
        return desired.destination(slot).filter(storage -> !storage.equals(from));
    }

    private void attach(DeclaredSeed wanted, String slot, List<PropertyPath> why) {
        // Upload the new file before the old seed is detached, so that a failed upload changes nothing.
        wanted.upload().ifPresent(upload -> draft.add(Draft.Phase.STAGE, upload));
        SeedDrive occupant = attached.stream()
                .filter(seed -> seed.slot().equals(slot))
                .findFirst()
                .orElse(null);
        if (occupant != null && (occupant.kind() == SeedDrive.Kind.DISK || wanted.delivery() == Delivery.DISK)) {
            remove(occupant, why.get(0));
        } else if (occupant != null
                && occupant.kind() == SeedDrive.Kind.BUILTIN
                && (draft.isHot() || wanted.delivery() == Delivery.BUILTIN)) {
            // If it were swapped directly for an ISO on a running VM, its volume would leak.
            draft.add(Draft.Phase.EJECT, new Eject(slot));
        }
        // A drive whose removal is pending is still in the running VM, and Proxmox refuses a second cloud-init drive.
        draft.live().current().drives().stream()
                .filter(drive -> drive.isBuiltinSeed() && !draft.live().config().has(drive.slot()))
                .forEach(drive -> draft.add(Draft.Phase.EJECT, new Eject(drive.slot())));
        draft.set(slot, wanted.driveText(), why);
        SeedAdvice.onAttach(draft, wanted, slot);
    }

    private void remove(SeedDrive seed, PropertyPath why) {
        if (seed.drive().isCdrom() && !seed.drive().file().equals("none") && draft.lingers(seed.slot())) {
            // The drive stays until the next start, but the guest must not find a second seed in it.
            draft.add(Draft.Phase.EJECT, new Eject(seed.slot()));
        }
        if (seed.kind() == SeedDrive.Kind.DISK
                && draft.facts().inSnapshot().test(seed.drive().file())) {
            draft.warn(
                    why,
                    "a snapshot holds the old seed disk " + seed.drive().file() + ", so it is only detached",
                    "The first update after the snapshot is gone deletes it");
        }
        draft.vacate(seed.slot(), why);
        attached.remove(seed);
    }
}
