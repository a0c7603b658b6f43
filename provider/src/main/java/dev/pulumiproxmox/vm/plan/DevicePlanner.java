package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.settings.DeviceKind;
import dev.pulumiproxmox.settings.Setting;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.OptionSyntax;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.config.VmSettings;
import dev.pulumiproxmox.vm.step.Eject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Decides which devices come and go. Their options are {@link OptionPlanner}'s. */
final class DevicePlanner {
    private static final PropertyPath REMOVE_DEVICES = PropertyPath.of("removeDevices");

    private static final int UNUSED_SLOTS = 256;

    private DevicePlanner() {}

    static void plan(Draft draft) {
        DesiredState desired = draft.desired();
        desired.removals().stream().filter(draft.config()::has).forEach(key -> remove(draft, key, REMOVE_DEVICES));
        desired.owned().devices().forEach((key, path) -> {
            boolean left = !path.equals(desired.declared().devices().get(key)) && !desired.isFrozen(path);
            if (left && SeedDrive.isOwnFileIn(key, draft.desired(), draft.live())) {
                draft.change(path);
            } else if (left && holds(draft.config(), key, path)) {
                release(draft, key, path);
            }
        });
        desired.declared().devices().forEach((key, path) -> {
            if (!desired.isFrozen(path) && !holds(draft.config(), key, path)) {
                add(draft, key, path);
            }
        });
    }

    /** Whether the key holds the kind of device that the path declares: a disk is no CD-ROM. */
    static boolean holds(VmConfig config, String key, PropertyPath path) {
        // A seed may have moved into the slot that a device has left.
        boolean seed = config.drive(key)
                .flatMap(SeedDrive::recognise)
                .filter(found -> found.kind() != SeedDrive.Kind.FILE)
                .isPresent();
        return config.has(key)
                && !seed
                && VmSettings.CATALOG.kindOf(key, config).equals(VmSettings.CATALOG.kindAt(path));
    }

    private static void release(Draft draft, String key, PropertyPath path) {
        if (!holds(draft.desired().baseline(), key, path)) {
            remove(draft, key, path);
        } else if (!draft.desired().declared().devices().containsKey(key)) {
            draft.warn(
                    path,
                    "the VM had " + key + " before the program declared it, so it stays",
                    "To take it off, list it in removeDevices");
        }
    }

    private static void remove(Draft draft, String key, PropertyPath why) {
        draft.config()
                .drive(key)
                .filter(drive ->
                        !drive.isCdrom() && drive.isOwnedBy(draft.live().id()))
                .ifPresent(drive -> draft.warn(
                        why,
                        (draft.desired().stage() == Stage.NOT_CREATED ? "the copy of " + key : drive.file())
                                + " is detached from " + key + " and kept as an unused disk",
                        "Delete it in Proxmox when its data is no longer needed"));
        draft.vacate(key, why);
        keepWaitingVolume(draft, key, why);
    }

    /** Where a volume waits to take another's slot, deleting the slot makes Proxmox forget the waiting one. */
    private static void keepWaitingVolume(Draft draft, String key, PropertyPath why) {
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

    private static void add(Draft draft, String key, PropertyPath path) {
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
        Map<String, String> options = new LinkedHashMap<>();
        for (Setting setting : kind.settingsOf(key)) {
            Declared.DeclaredValue wanted = draft.desired().declared().values().get(setting.address());
            String text = wanted == null ? setting.initial() : wanted.text();
            boolean fixedInVolume = returning != null && setting.is(Setting.Trait.FIXED);
            if (text != null && !text.isEmpty() && setting.fitsItsBus() && !fixedInVolume) {
                options.put(setting.address().option(), text);
            }
        }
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
