package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.settings.Spellings;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Recognises the keys that use a host device without a resource mapping. Only {@code root@pam} may set them. */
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

    /** The host devices that a VM uses, which no other VM can use at the same time. */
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
