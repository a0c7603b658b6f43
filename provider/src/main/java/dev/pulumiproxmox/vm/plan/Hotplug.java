package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.settings.DeviceKind;
import dev.pulumiproxmox.settings.Pve;
import dev.pulumiproxmox.settings.Setting;
import dev.pulumiproxmox.vm.args.VmMeanings;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.config.VmSettings;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Predicts which changes a running VM leaves pending. It applies the rule that is declared with each setting, and adds the
 * rules of qemu-server that depend on a value. Only messages and seeds rely on the prediction.
 */
public final class Hotplug {

    private Hotplug() {}

    public static boolean waits(String key, VmConfig running, VmConfig wanted) {
        if (BuiltinSettings.isKey(key) || Objects.equals(running.get(key), wanted.get(key))) {
            return false;
        } else if (waitsForItsValue(key, running, wanted)) {
            return true;
        }
        List<String> features = VmMeanings.HotplugFeatures.of(running.get("hotplug"));
        Predicate<String> ruleWaits = rule -> !rule.equals(Pve.ALWAYS) && !features.contains(rule);
        Predicate<String> differs = option -> !Objects.equals(
                running.options(key).get(option), wanted.options(key).get(option));
        VmConfig holder = running.has(key) ? running : wanted;
        Optional<String> deviceRule = VmSettings.CATALOG.kindOf(key, holder).map(DeviceKind::hotplug);
        List<Setting> settings = VmSettings.CATALOG.settingsOf(key, holder);
        boolean stays = running.has(key) && wanted.has(key);
        if (Slots.isOnBus(key)) {
            if (stays
                    && !differs.test("media")
                    && running.drive(key).orElseThrow().isCdrom()) {
                return false;
            } else if (!stays || differs.test("media") || differs.test("file")) {
                return !Slots.family(key).matches("scsi|virtio") || ruleWaits.test(deviceRule.orElse(Pve.NEVER));
            }
        }
        List<String> rules = settings.stream().map(Setting::hotplug).distinct().toList();
        // Proxmox compares option by option only in the keys whose options have different rules.
        if (stays && rules.size() > 1) {
            return settings.stream()
                    .anyMatch(setting -> ruleWaits.test(setting.hotplug())
                            && differs.test(setting.address().option()));
        }
        return deviceRule
                .map(ruleWaits::test)
                .orElseGet(() -> rules.isEmpty() || rules.stream().anyMatch(ruleWaits));
    }

    /** Adding or removing the balloon device needs a restart, and so does any change while CPU or memory hot-plug is listed. */
    private static boolean waitsForItsValue(String key, VmConfig running, VmConfig wanted) {
        return switch (key) {
            case "balloon" -> "0".equals(running.get(key)) != "0".equals(wanted.get(key));
            case "hotplug" ->
                Stream.of(running, wanted)
                        .anyMatch(
                                config -> config.values().getOrDefault(key, "").matches(".*(cpu|memory).*"));
            default -> false;
        };
    }
}
