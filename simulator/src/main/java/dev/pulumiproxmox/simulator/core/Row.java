package dev.pulumiproxmox.simulator.core;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object as Proxmox writes one: booleans are 0 or 1, and what is unset is absent. */
public final class Row extends LinkedHashMap<String, Object> {
    public static Row of(String key, @Nullable Object value) {
        return new Row().with(key, value);
    }

    public Row with(String key, @Nullable Object value) {
        if (value instanceof Boolean on) {
            put(key, on ? 1 : 0);
        } else if (value != null) {
            put(key, value);
        }
        return this;
    }

    public Row withAll(Map<String, ?> values) {
        values.forEach(this::with);
        return this;
    }

    /** A value as text; empty if it is unset. */
    public String text(String key) {
        return getOrDefault(key, "").toString();
    }

    public boolean isOn(String key) {
        return text(key).equals("1");
    }

    /** The items of an array; none if it is unset. */
    public List<String> items(String key) {
        return get(key) instanceof List<?> items
                ? items.stream().map(String::valueOf).toList()
                : List.of();
    }

    /** Adds figures that the simulator does not measure. */
    public Row withZeros(String keys) {
        Text.list(keys).forEach(key -> put(key, 0));
        return this;
    }
}
