package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.settings.Spellings;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells the keys that reach into the host without a resource mapping, which Proxmox keeps for {@code root@pam}. */
public final class HostDevices {
    private HostDevices() {}

    public static boolean isRaw(String key, Map<String, String> options) {
        if (Slots.isDrive(key)) {
            return VolumeId.isHostPath(options.getOrDefault("file", ""));
        }
        return switch (Slots.family(key)) {
            case "hostpci" -> options.containsKey("host") || options.containsKey("romfile");
            case "usb" -> !options.getOrDefault("host", "spice").equalsIgnoreCase("spice");
            case "serial", "parallel" ->
                !options.getOrDefault("device", "socket").equals("socket");
            default -> false;
        };
    }

    /** What a VM holds that no second one can hold with it. */
    public static Set<String> claimedBy(VmConfig config) {
        return config.keys().stream()
                .filter(key ->
                        isRaw(key, config.options(key)) || config.options(key).containsKey("mapping"))
                .flatMap(key -> Stream.of("host", "mapping", "device", "file")
                        .flatMap(option -> Spellings.words(config.options(key).get(option)).stream()))
                .map(device -> device.toLowerCase(Locale.ROOT).replaceFirst("^0000:", ""))
                .collect(Collectors.toSet());
    }
}
