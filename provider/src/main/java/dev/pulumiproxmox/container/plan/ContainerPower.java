package dev.pulumiproxmox.container.plan;

import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.ContainerSettings;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.config.MountPoint;
import dev.pulumiproxmox.container.step.MakeTemplate;
import dev.pulumiproxmox.container.step.ShutDown;
import dev.pulumiproxmox.container.step.StartContainer;
import dev.pulumiproxmox.guest.args.WaitFor;
import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.settings.Declared;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Decides when a container stops, starts or becomes a template. A reboot is a stop before the changes and a start after
 * them, because Proxmox's own reboot cuts a slow container off.
 */
final class ContainerPower {
    private static final PropertyPath STARTED = PropertyPath.of("started");
    private static final PropertyPath TEMPLATE = PropertyPath.of("template");
    private static final PropertyPath REBOOT_ON_CHANGE = PropertyPath.of("rebootOnChange");

    private ContainerPower() {}

    static void plan(ContainerDraft draft) {
        DesiredContainer desired = draft.desired();
        LiveContainer live = draft.live();
        if (live.config().isTemplate()) {
            if (desired.is(TEMPLATE, false) || desired.is(STARTED, true)) {
                draft.refuse(
                        desired.is(STARTED, true) ? STARTED : TEMPLATE,
                        live.title() + " is a template, which cannot be undone or started",
                        "Clone it with cloneFrom to get a container that runs");
            }
        } else if (desired.is(TEMPLATE, true)) {
            planTemplate(draft);
        } else if (desired.is(STARTED, false)) {
            if (live.running()) draft.add(ContainerDraft.Phase.STOP, new ShutDown(false), STARTED);
        } else if (live.running()) {
            planRestart(draft);
        } else if (desired.is(STARTED, true)
                || desired.restarting()
                || live.config().hasMarker(Marker::showsReboot)
                || (desired.stage().isCreate()
                        && !desired.inputs().has(STARTED)
                        && !desired.inputs().isUnknown(TEMPLATE))) {
            draft.add(ContainerDraft.Phase.FINISH, start(desired), STARTED);
        }
    }

    private static void planTemplate(ContainerDraft draft) {
        if (draft.live().running()) draft.add(ContainerDraft.Phase.STOP, new ShutDown(false));
        draft.add(ContainerDraft.Phase.FINISH, new MakeTemplate(), TEMPLATE);
        // Proxmox would rename such a volume, and make it read-only.
        draft.config().drives().stream()
                .filter(mount ->
                        !mount.isAllocation() && !mount.isOwnedBy(draft.live().id()))
                .forEach(mount -> draft.refuse(
                        TEMPLATE,
                        mount.file() + " does not belong to this container, so it cannot become part of a template",
                        "Take " + mount.slot() + " off first"));
    }

    private static void planRestart(ContainerDraft draft) {
        DesiredContainer desired = draft.desired();
        LiveContainer live = draft.live();
        // Where both apply to a mount, the later reason is the one that the user sees.
        needStopToCover(draft);
        needStopToRemount(draft);
        Set<PropertyPath> waiting = new TreeSet<>(draft.deferred());
        draft.reasons().forEach((key, paths) -> {
            if (ContainerSettings.waits(key, live.current(), draft.config())) waiting.addAll(paths);
        });
        waiting.addAll(unlistedWaits(draft));
        if (!Boolean.TRUE.equals(desired.args().rebootOnChange())) {
            if (Stream.of(REBOOT_ON_CHANGE, STARTED, TEMPLATE).anyMatch(desired.inputs()::isUnknown)) return;
            draft.needingStop()
                    .forEach((path, action) -> draft.refuse(
                            path,
                            live.title() + " runs, and must stop to " + action,
                            "Set rebootOnChange, or set started to false for this run"));
            waiting.forEach(path -> draft.warn(
                    path,
                    "the change waits for a reboot of " + live.title(),
                    "Reboot it when it suits you, or set rebootOnChange"));
            return;
        }
        // What an administrator has left pending is no reason to reboot.
        List<PropertyPath> pending = live.pendingChanges().stream()
                .filter(path -> isOurs(desired, path))
                .toList();
        if (!desired.restarting()) {
            pending.forEach(draft::change);
            draft.deferred().forEach(draft::change);
            waiting.addAll(pending);
        }
        if (!waiting.isEmpty() || !draft.needingStop().isEmpty()) {
            draft.add(ContainerDraft.Phase.STOP, new ShutDown(true));
            draft.add(ContainerDraft.Phase.FINISH, start(desired));
            draft.warn(REBOOT_ON_CHANGE, live.title() + " reboots to apply this change", "");
        }
    }

    /** A running container lets go of a slot only when it stops. It would mount a volume twice, or leave a new one unmade. */
    private static void needStopToRemount(ContainerDraft draft) {
        ContainerConfig running = draft.live().current();
        for (MountPoint mount : draft.config().drives()) {
            PropertyPath path = draft.desired().declared().devices().get(mount.slot());
            if (path == null || draft.live().config().has(mount.slot()) || mount.isOfHost()) continue;
            if (running.has(mount.slot())) {
                // With an unknown size, the old volume may yet return.
                if (mount.isAllocation() && !draft.desired().inputs().isUnknown(path))
                    draft.needStop(path, "get a new volume in " + mount.slot());
                continue;
            }
            running.drives().stream()
                    .filter(old -> old.file().equals(mount.file()))
                    .forEach(old -> draft.needStop(
                            path, "take " + mount.file() + " from " + old.slot() + " to " + mount.slot()));
        }
    }

    /** A new mount comes at once, while an old one keeps its folder until the container stops. */
    private static void needStopToCover(ContainerDraft draft) {
        ContainerConfig running = draft.live().current();
        for (MountPoint mount : draft.config().drives()) {
            PropertyPath path = draft.desired().declared().devices().get(mount.slot());
            if (path == null || running.has(mount.slot()) || !draft.reasons().containsKey(mount.slot())) continue;
            running.drives().stream()
                    .filter(mount::covers)
                    .forEach(old -> draft.needStop(path, "mount " + mount.slot() + " without hiding " + old.slot()));
        }
    }

    /** Proxmox stores these options of a NIC at once and lists nothing as pending, yet the NIC gets them only at a start. */
    private static List<PropertyPath> unlistedWaits(ContainerDraft draft) {
        return draft.live().current().nics().stream()
                .filter(draft.config()::has)
                .flatMap(slot -> draft.reasons().getOrDefault(slot, Set.of()).stream())
                .filter(path -> path.last().matches("mtu|trunks|hostManaged"))
                .toList();
    }

    private static boolean isOurs(DesiredContainer desired, PropertyPath pending) {
        // The root disk always counts as declared, so only its options tell.
        boolean named = Stream.of(desired.declared(), desired.owned())
                .anyMatch(declared -> (!pending.equals(ContainerSettings.ROOT_DISK)
                                && declared.devices().containsValue(pending))
                        || declared.values().values().stream()
                                .map(Declared.DeclaredValue::setting)
                                .anyMatch(setting -> pending.covers(setting.path())
                                        || pending.equals(PropertyPath.of(
                                                setting.address().key()))));
        return !desired.isFrozen(pending) && (named || desired.removals().contains(pending.last()));
    }

    private static StartContainer start(DesiredContainer desired) {
        return new StartContainer(desired.args().waitFor() != WaitFor.NONE);
    }
}
