package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Disks, network cards, the TPM: a kind of thing that exists, with a key of its own, for as long as it is declared.
 *
 * @param numbered whether the property is a map by slot
 * @param settings with paths below the device, and no key yet
 */
public record DeviceKind(String property, Pattern keys, boolean numbered, List<Setting> settings) {
    public PropertyPath pathOf(String key) {
        return numbered ? PropertyPath.of(property, key) : PropertyPath.of(property);
    }

    public List<Setting> settingsOf(String key) {
        return settings.stream().map(setting -> setting.in(pathOf(key), key)).toList();
    }

    public boolean isCdrom() {
        return property.equals("cdroms");
    }
}
