package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import java.util.List;
import java.util.stream.Stream;

/** Names the properties whose new value waits for the VM's next start. */
public final class PendingChanges {
    private PendingChanges() {}

    /** A key that has no property is listed under its name in Proxmox. */
    public static List<PropertyPath> of(LiveVm vm) {
        return vm.pendingKeys().stream()
                .flatMap(key -> of(key, vm).stream())
                .distinct()
                .sorted()
                .toList();
    }

    private static List<PropertyPath> of(String key, LiveVm vm) {
        VmConfig holder = vm.config().has(key) ? vm.config() : vm.current();
        if (Stream.of(vm.config(), vm.current())
                        .flatMap(config -> config.drive(key).stream())
                        .allMatch(Drive::isSeedDisk)
                && holder.drive(key).isPresent()) {
            return List.of(BuiltinSettings.CLOUD_INIT);
        }
        List<PropertyPath> settings = vm.pendingSettings(key);
        return settings.isEmpty() ? List.of(VmSettings.propertyOf(key).orElse(PropertyPath.of(key))) : settings;
    }
}
