package dev.pulumiproxmox.simulator.qemu;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A property string that the API has already accepted, such as {@code local:iso/a.iso,media=cdrom}. */
record Options(Map<String, String> values) {
    /** @param mainKey the key of a value that stands without one */
    static Options parse(String text, String mainKey) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String part : text.split(",", -1)) {
            int equals = part.indexOf('=');
            if (equals >= 0) {
                values.put(part.substring(0, equals), part.substring(equals + 1));
            } else if (!part.isBlank()) {
                values.put(mainKey, part);
            }
        }
        return new Options(values);
    }

    Optional<String> get(String key) {
        return Optional.ofNullable(values.get(key));
    }

    boolean isOn(String key) {
        return values.getOrDefault(key, "0").matches("(?i)1|on|yes|true");
    }
}
