package dev.pulumiproxmox.pve;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Proxmox's {@code value,key=value} notation, with the order of its options kept.
 *
 * @param defaultKey the option that may be written without its name, such as {@code file} for a disk
 */
public record PropertyString(@Nullable String defaultKey, Map<String, String> options) {
    public PropertyString {
        options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
    }

    /** Without a default key, a bare word becomes an option with an empty value, and is printed bare again. */
    public static PropertyString parse(String text, @Nullable String defaultKey) {
        Map<String, String> options = new LinkedHashMap<>();
        for (String part : text.split(",", -1)) {
            if (part.isBlank()) continue;
            int equals = part.indexOf('=');
            if (equals >= 0) options.put(part.substring(0, equals).strip(), part.substring(equals + 1));
            else if (defaultKey != null) options.put(defaultKey, part.strip());
            else options.put(part.strip(), "");
        }
        return new PropertyString(defaultKey, options);
    }

    /** The notation has no escapes, so a value with a comma or a line break would start another option. */
    public static boolean canHold(String value) {
        return value.chars().noneMatch(c -> c == ',' || Character.isISOControl(c));
    }

    public Optional<String> get(String key) {
        return Optional.ofNullable(options.get(key));
    }

    /** Sets an option in its present position, or appends it. Null removes it. */
    public PropertyString with(String key, @Nullable String value) {
        if (value != null && !canHold(value)) {
            throw new IllegalArgumentException("The value of " + key + " holds a comma or a line break");
        }
        var changed = new LinkedHashMap<>(options);
        if (value == null) changed.remove(key);
        else changed.put(key, value);
        return new PropertyString(defaultKey, changed);
    }

    @Override
    public String toString() {
        var text = new StringJoiner(",");
        options.forEach((key, value) -> {
            if (key.equals(defaultKey) && !value.contains("=")) text.add(value);
            else text.add(value.isEmpty() ? key : key + "=" + value);
        });
        return text.toString();
    }
}
