package dev.pulumiproxmox.settings;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One kind of {@link Device}, such as the disks or the NICs.
 *
 * @param numbered whether the property is a map by slot
 * @param settings their paths are relative to the device, and their addresses have no key yet
 */
public record DeviceKind(
        String property, Pattern keys, boolean numbered, List<Setting> settings, String privilege, String hotplug) {
    public PropertyPath pathOf(String key) {
        return numbered ? PropertyPath.of(property, key) : PropertyPath.of(property);
    }

    public List<Setting> settingsOf(String key) {
        return settings.stream().map(setting -> setting.in(pathOf(key), key)).toList();
    }

    /** How many steps the path of one such device has. */
    int depth() {
        return numbered ? 2 : 1;
    }

    /** The key of the device that the path is in. */
    String keyAt(PropertyPath path) {
        return numbered ? path.steps().get(1) : keys.pattern();
    }

    Optional<Setting> settingAt(PropertyPath path) {
        List<String> below = path.steps().stream().skip(depth()).toList();
        return settings.stream()
                .filter(setting -> setting.path().steps().equals(below))
                .findFirst()
                .map(setting -> setting.in(pathOf(keyAt(path)), keyAt(path)));
    }
}
