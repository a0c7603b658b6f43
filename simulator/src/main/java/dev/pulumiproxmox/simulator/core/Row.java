package dev.pulumiproxmox.simulator.core;

import java.util.LinkedHashMap;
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

    /** Adds figures that the simulator does not measure. */
    public Row withZeros(String keys) {
        Text.list(keys).forEach(key -> put(key, 0));
        return this;
    }
}
