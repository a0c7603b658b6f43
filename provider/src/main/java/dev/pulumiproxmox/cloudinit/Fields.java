package dev.pulumiproxmox.cloudinit;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object of a generated document. Its values are text, numbers, booleans, lists and other objects. */
final class Fields {
    private final Map<String, Object> values = new LinkedHashMap<>();

    /** Adds the field, unless it is null or empty. */
    Fields with(String name, @Nullable Object value) {
        boolean empty = (value instanceof Collection<?> list && list.isEmpty())
                || (value instanceof Fields fields && fields.isEmpty());
        return value == null || empty ? this : withRequired(name, value);
    }

    Fields withRequired(String name, Object value) {
        values.put(name, value);
        return this;
    }

    boolean isEmpty() {
        return values.isEmpty();
    }

    @JsonValue
    Map<String, Object> values() {
        return values;
    }
}
