package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.state.SeedMemory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes out of the boot order the CD-ROMs that Proxmox appended to it when we wrote them. */
final class BootOrderPlanner {
    private BootOrderPlanner() {}

    static void plan(Draft draft, @Nullable SeedMemory seed) {
        Goal goal = draft.goal();
        if (goal.declared().wishes().containsKey(VmConfig.BOOT_ORDER) && !goal.isFrozen(PropertyPath.of("bootOrder"))) {
            return;
        }
        Map<String, PropertyPath> appended = new LinkedHashMap<>();
        goal.declared().devices().forEach((slot, path) -> {
            if (PropertyPath.of("cdroms").covers(path)
                    && !goal.untouched().bootOrder().contains(slot)) {
                appended.put(slot, path);
            }
        });
        // The seed is judged by the baseline, which holds even if a run died between its two writes.
        if (seed != null
                && seed.delivery() == Delivery.CDROM
                && !goal.baseline().bootOrder().contains(seed.slot())) {
            appended.put(seed.slot(), BuiltinSettings.CLOUD_INIT);
        }
        List<String> order = draft.config().bootOrder();
        // Proxmox appends to the running order, and so overwrites one that was pending.
        List<String> meant = draft.isHot() && !isReturning(goal)
                ? goal.untouched().bootOrder()
                : order;
        appended.keySet().retainAll(order);
        if (!appended.isEmpty() || !present(draft, meant).equals(present(draft, order))) {
            String kept = meant.stream()
                    .filter(slot ->
                            !appended.containsKey(slot) && draft.config().has(slot))
                    .collect(Collectors.joining(";"));
            draft.set("boot", kept.isEmpty() ? null : "order=" + kept, appended.values());
        }
    }

    private static boolean isReturning(Goal goal) {
        return goal.owned().wishes().containsKey(VmConfig.BOOT_ORDER) && !goal.isFrozen(PropertyPath.of("bootOrder"));
    }

    private static List<String> present(Draft draft, List<String> order) {
        return order.stream().filter(draft.config()::has).toList();
    }
}
