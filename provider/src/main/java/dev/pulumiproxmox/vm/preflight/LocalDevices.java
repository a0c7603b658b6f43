package dev.pulumiproxmox.vm.preflight;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.config.HostDevices;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.step.Migrate;
import java.util.Map;

/** Proxmox migrates no VM that has a device of its host without a resource mapping. */
final class LocalDevices {
    private LocalDevices() {}

    static void check(Problems problems, PlannedVm planned) {
        if (!planned.plan().has(Migrate.class)) {
            return;
        }
        VmConfig before = planned.vm().config();
        // A device that leaves is taken off before the migration, but one that only changes is written after it.
        before.keys().stream()
                .filter(key -> planned.plan().result().has(key) && isLocal(key, before.options(key)))
                .forEach(key -> problems.error(
                        PropertyPath.of("node"),
                        key + " is a device of node " + planned.vm().node() + ", which blocks a migration",
                        "Take it off for this run, or pass it through with a PciMapping or UsbMapping first"));
    }

    private static boolean isLocal(String key, Map<String, String> options) {
        return HostDevices.isRaw(key, options) && !options.containsKey("mapping") && !"1".equals(options.get("shared"));
    }
}
