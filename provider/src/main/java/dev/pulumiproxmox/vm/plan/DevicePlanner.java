package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.guest.plan.DeviceRules;
import dev.pulumiproxmox.guest.plan.ReturningDisks;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.settings.DeviceKind;
import dev.pulumiproxmox.settings.Setting;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.OptionSyntax;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmSettings;
import dev.pulumiproxmox.vm.step.Eject;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Adds and removes the devices of a VM. */
final class DevicePlanner extends DeviceRules {
    private static final int UNUSED_SLOTS = 256;

    private final Draft draft;

    DevicePlanner(Draft draft) {
        super(draft);
        this.draft = draft;
    }

    @Override
    protected void remove(String key, PropertyPath why) {
        super.remove(key, why);
        keepWaitingVolume(key, why);
    }

    /** Where a volume waits to take another's slot, deleting the slot makes Proxmox forget the waiting one. */
    private void keepWaitingVolume(String key, PropertyPath why) {
        LiveVm live = draft.live();
        live.config()
                .drive(key)
                .filter(waiting -> !waiting.isCdrom() && waiting.isOwnedBy(live.id()))
                .filter(waiting -> live.current()
                        .drive(key)
                        .filter(running -> !running.file().equals(waiting.file()))
                        .isPresent())
                .ifPresent(waiting -> IntStream.range(0, UNUSED_SLOTS)
                        // From the top, since Proxmox fills these from the bottom before it applies this write.
                        .mapToObj(step -> "unused" + (UNUSED_SLOTS - 1 - step))
                        .filter(slot ->
                                !draft.config().has(slot) && !live.current().has(slot))
                        .findFirst()
                        .ifPresent(slot -> draft.set(slot, waiting.file(), List.of(why))));
    }

    @Override
    protected void add(String key, PropertyPath path) {
        Drive occupant = draft.config().drive(key).orElse(null);
        if (occupant != null && !occupant.isCdrom()) {
            draft.refuse(
                    path,
                    key + " holds the disk " + occupant.file(),
                    "Choose a free slot, or first take the disk off with removeDevices");
            return;
        } else if (occupant != null) {
            draft.vacate(key, path);
        }
        DeviceKind kind = VmSettings.CATALOG.kindAt(path).orElseThrow();
        if (VmSettings.isCdrom(kind)
                && draft.isHot()
                && !draft.live().config().has(key)
                && draft.live()
                        .current()
                        .drive(key)
                        .filter(Drive::isBuiltinSeed)
                        .isPresent()) {
            // Proxmox's own drive only waits to be removed, and a swap for an ISO would leak its volume.
            draft.add(Draft.Phase.EJECT, new Eject(key));
        }
        Map<String, String> returning = VmSettings.isCdrom(kind)
                ? null
                : ReturningDisks.attach(draft, key, path).orElse(null);
        if (returning != null
                && VolumePlanner.isRunningTpm(draft, key)
                && ReturningDisks.moves(draft.desired(), key, Objects.requireNonNull(returning.get("file")))) {
            // The move is planned once the disk is attached, which is too late to refuse it.
            VolumePlanner.refuseTpmMove(draft, path.child("storage"));
        }
        Map<String, String> options = initialOptions(
                key, path, setting -> setting.fitsItsBus() && !(returning != null && setting.is(Setting.Trait.FIXED)));
        if (VmSettings.isCdrom(kind)) {
            options.put("media", "cdrom");
        } else if (returning != null) {
            options.putAll(returning);
        } else if (Slots.isDrive(key)) {
            options.putAll(VolumePlanner.request(draft, key, path));
        }
        draft.set(key, OptionSyntax.print(key, options), List.of(path));
    }
}
