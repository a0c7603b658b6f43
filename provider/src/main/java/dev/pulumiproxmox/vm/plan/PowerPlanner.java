package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.guest.args.WaitFor;
import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.settings.Setting;
import dev.pulumiproxmox.vm.agent.GuestWait;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.PendingChanges;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.step.Convert;
import dev.pulumiproxmox.vm.step.Reboot;
import dev.pulumiproxmox.vm.step.Regenerate;
import dev.pulumiproxmox.vm.step.SendLogin;
import dev.pulumiproxmox.vm.step.Start;
import dev.pulumiproxmox.vm.step.Stop;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides when a VM stops, starts, reboots or becomes a template. */
final class PowerPlanner {
    private static final PropertyPath STARTED = PropertyPath.of("started");
    private static final PropertyPath TEMPLATE = PropertyPath.of("template");

    private PowerPlanner() {}

    /** A VM that is to stop does so first, so that nothing is left pending. */
    static void planStop(Draft draft) {
        if (draft.live().running() && (converts(draft) || draft.desired().is(STARTED, false))) {
            draft.add(Draft.Phase.STOP, new Stop(), converts(draft) ? TEMPLATE : STARTED);
        }
    }

    static void planRest(Draft draft, @Nullable SeedMemory seed, boolean newContent) {
        DesiredState desired = draft.desired();
        boolean template = draft.live().config().isTemplate();
        if (converts(draft)) {
            draft.add(Draft.Phase.FINISH, new Convert(), TEMPLATE);
            // Proxmox would rename such a volume, and make it read-only.
            draft.config().drives().stream()
                    .filter(drive -> drive.travels()
                            && !drive.isAllocation()
                            && !drive.isOwnedBy(draft.live().id()))
                    .forEach(drive -> draft.refuse(
                            TEMPLATE,
                            drive.file() + " does not belong to this VM, so it cannot become part of a template",
                            "Take " + drive.slot() + " off first"));
        } else if (template
                && (draft.desired().is(TEMPLATE, false) || draft.desired().is(STARTED, true))) {
            draft.refuse(
                    draft.desired().is(STARTED, true) ? STARTED : TEMPLATE,
                    "VM " + draft.live().id() + " is a template, which cannot be undone or started",
                    "Clone it with cloneFrom to get a VM that runs");
        } else if (draft.isHot()) {
            planReboot(draft, seed, newContent);
        } else if (template) {
            finishConversion(draft);
        } else if (!draft.live().running()) {
            boolean undeclared =
                    !desired.inputs().has(STARTED) && !desired.inputs().isUnknown(TEMPLATE);
            boolean halfRebooted = draft.live().config().hasMarker(Marker::showsReboot)
                    && !draft.desired().is(STARTED, false);
            if (draft.desired().is(STARTED, true)
                    || halfRebooted
                    || (undeclared && desired.stage().isCreate())) {
                draft.add(Draft.Phase.FINISH, new Start(GuestWait.effective(desired.args()) != WaitFor.NONE), STARTED);
            }
        }
    }

    /** Proxmox sets the flag first and then converts disk by disk, so a failure leaves a template with ordinary disks. */
    private static void finishConversion(Draft draft) {
        DesiredState desired = draft.desired();
        LiveVm live = draft.live();
        boolean known = desired.stage() == Stage.COMPLETE
                && new VmConfig(desired.memory().config()).isTemplate();
        if (known || !draft.desired().is(TEMPLATE, true)) return;
        for (Drive drive : draft.config().drives()) {
            boolean unconverted = !drive.isCdrom()
                    && drive.isOwnedBy(live.id())
                    && drive.volume()
                            .filter(volume -> !volume.isBaseImage())
                            .flatMap(volume -> draft.facts().storage(live.node(), volume.storage()))
                            .filter(storage -> storage.traits().isKnown()
                                    && storage.traits().hasLinkedClones())
                            .isPresent();
            if (unconverted) draft.add(Draft.Phase.FINISH, new Convert(drive.slot()), TEMPLATE);
        }
    }

    private static void planReboot(Draft draft, @Nullable SeedMemory seed, boolean newContent) {
        DesiredState desired = draft.desired();
        Set<PropertyPath> waiting = new TreeSet<>(draft.deferred());
        draft.reasons().forEach((key, paths) -> {
            if (Hotplug.waits(key, draft.live().current(), draft.config())) {
                waiting.addAll(paths);
            }
        });
        if (seed != null
                && seed.delivery() == Delivery.BUILTIN
                && (newContent || desired.stage() == Stage.UNFINISHED)) {
            draft.add(Draft.Phase.FINISH, new Regenerate());
        }
        if (!Boolean.TRUE.equals(desired.args().rebootOnChange())) {
            waiting.forEach(path -> draft.warn(
                    path,
                    "the change waits for a reboot of VM " + draft.live().id(),
                    "Reboot it when it suits you, or set rebootOnChange"));
            return;
        }
        // What an administrator has left pending is no reason to reboot.
        List<PropertyPath> pending = PendingChanges.of(draft.live()).stream()
                .filter(path -> isOurs(draft, path, seed))
                .toList();
        pending.forEach(draft::change);
        draft.deferred().forEach(draft::change);
        waiting.addAll(pending);
        if (newContent) {
            waiting.add(BuiltinSettings.CLOUD_INIT);
        }
        if (!waiting.isEmpty()) {
            boolean mayBeNeedless = waiting.stream().allMatch(SendLogin::applies) && draft.has(SendLogin.class);
            draft.add(Draft.Phase.FINISH, new Reboot());
            draft.warn(
                    PropertyPath.of("rebootOnChange"),
                    "VM " + draft.live().id() + " reboots to apply this change"
                            + (mayBeNeedless ? ", unless its guest agent can apply it" : ""),
                    "");
        }
    }

    private static boolean isOurs(Draft draft, PropertyPath pending, @Nullable SeedMemory seed) {
        DesiredState desired = draft.desired();
        Stream<String> slots = Stream.concat(
                desired.removals().stream(),
                Stream.of(seed, desired.memory().seed())
                        .filter(Objects::nonNull)
                        .map(SeedMemory::slot));
        boolean named = Stream.of(desired.declared(), desired.owned())
                .anyMatch(declared -> declared.devices().containsValue(pending)
                        || declared.values().values().stream().anyMatch(wanted -> isAbout(wanted.setting(), pending)));
        boolean ofSeed = pending.equals(BuiltinSettings.CLOUD_INIT)
                && (seed != null || desired.memory().seed() != null);
        return !desired.isFrozen(pending) && (named || ofSeed || slots.anyMatch(pending.last()::equals));
    }

    private static boolean isAbout(Setting setting, PropertyPath pending) {
        Address address = setting.address();
        return setting.path().equals(pending)
                || pending.equals(PropertyPath.of(address.key(), address.option()))
                || pending.equals(PropertyPath.of(address.key()));
    }

    private static boolean converts(Draft draft) {
        return draft.desired().is(TEMPLATE, true) && !draft.live().config().isTemplate();
    }
}
