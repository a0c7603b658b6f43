package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.guest.state.KnownDisk;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.state.SeedMemory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps a boot order that the program does not declare as it was, or returns it to its baseline. */
final class BootOrderPlanner {
    private static final PropertyPath BOOT_ORDER = PropertyPath.of("bootOrder");

    private BootOrderPlanner() {}

    static void plan(Draft draft, @Nullable SeedMemory seed) {
        DesiredState desired = draft.desired();
        boolean managed = !desired.isFrozen(BOOT_ORDER);
        if (managed && desired.declared().values().containsKey(VmConfig.BOOT_ORDER)) {
            return;
        }
        if (managed && desired.owned().values().containsKey(VmConfig.BOOT_ORDER)) {
            set(draft, desired.baseline().bootOrder(), List.of(BOOT_ORDER));
            return;
        }
        Map<String, PropertyPath> appended = appended(desired, seed);
        List<String> order = draft.config().bootOrder();
        // Also those that are out already: after a run that died, the untouched order itself may hold one.
        Set<String> unwanted = Set.copyOf(appended.keySet());
        appended.keySet().retainAll(order);
        // Proxmox appends to the running order, and so overwrites one that was pending.
        boolean overwritten = draft.isHot()
                && withoutCdroms(draft, order)
                        .equals(withoutCdroms(draft, draft.live().current().bootOrder()));
        set(
                draft,
                (overwritten || lostReusedSlot(draft) ? desired.untouched().bootOrder() : order)
                        .stream().filter(slot -> !unwanted.contains(slot)).toList(),
                appended.values());
    }

    /** Proxmox drops a slot from the order when it is emptied, by hand or to take another kind of device. */
    private static boolean lostReusedSlot(Draft draft) {
        DesiredState desired = draft.desired();
        VmConfig last = new VmConfig(desired.memory().config());
        return desired.declared().devices().entrySet().stream()
                .anyMatch(device -> desired.untouched().bootOrder().contains(device.getKey())
                        && !draft.config().bootOrder().contains(device.getKey())
                        && !(last.holdsDevice(device.getKey(), device.getValue())
                                && draft.live().config().has(device.getKey())));
    }

    /** The CD-ROMs that Proxmox may have appended to the order when we wrote them. */
    private static Map<String, PropertyPath> appended(DesiredState desired, @Nullable SeedMemory seed) {
        Map<String, PropertyPath> appended = new LinkedHashMap<>();
        desired.declared().devices().forEach((slot, path) -> {
            if (PropertyPath.of("cdroms").covers(path)
                    && !desired.untouched().bootOrder().contains(slot)) {
                appended.put(slot, path);
            }
        });
        // The seed is judged by the baseline, which holds even if a run died between its two writes.
        if (seed != null
                && seed.delivery() == Delivery.CDROM
                && !desired.baseline().bootOrder().contains(seed.slot())) {
            appended.put(seed.slot(), BuiltinSettings.CLOUD_INIT);
        }
        return appended;
    }

    private static void set(Draft draft, List<String> order, Collection<PropertyPath> why) {
        List<String> slots = present(draft, order);
        // Ejecting a seed appends its drive, and deleting that drive does not take it out again.
        boolean dangles = draft.config().bootOrder().stream()
                .anyMatch(slot -> !draft.live().config().has(slot)
                        && !draft.config().has(slot)
                        && !draft.desired().untouched().bootOrder().contains(slot));
        if (dangles || !slots.equals(present(draft, draft.config().bootOrder()))) {
            draft.set("boot", slots.isEmpty() ? null : "order=" + String.join(";", slots), why);
        }
    }

    private static List<String> present(Draft draft, List<String> order) {
        return order.stream().filter(draft.config()::has).toList();
    }

    private static List<String> withoutCdroms(Draft draft, List<String> order) {
        return present(draft, order).stream()
                .filter(slot ->
                        draft.config().drive(slot).filter(Drive::isCdrom).isEmpty())
                .toList();
    }

    /** Proxmox takes a detached disk out of the boot order, so each that returns is put back behind its predecessor. */
    static List<String> withReturningDisks(Map<String, KnownDisk> known, Declared declared, VmConfig live) {
        List<String> order = new ArrayList<>(live.bootOrder());
        known.forEach((slot, disk) -> {
            List<String> before = disk.attachment().bootOrder();
            PropertyPath path = declared.devices().get(slot);
            boolean returns = path != null && !PropertyPath.of("cdroms").covers(path) && !live.has(slot);
            if (returns && before.contains(slot) && !order.contains(slot)) {
                int predecessor = before.subList(0, before.indexOf(slot)).stream()
                        .mapToInt(order::indexOf)
                        .max()
                        .orElse(-1);
                order.add(predecessor + 1, slot);
            }
        });
        return order;
    }
}
