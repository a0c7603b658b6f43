package dev.pulumiproxmox.protocol.model;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A property value without its secret marks. Null stands for an absent entry. */
public sealed interface Value {
    @SuppressWarnings(
            "ClassInitializationDeadlock") // Nothing else makes an Unknown, so no other thread initialises it.
    Value UNKNOWN = new Unknown();

    record Bool(boolean value) implements Value {}

    record Num(double value) implements Value {
        /** The number as a person would write it: no exponent, no trailing zeros. */
        public String text() {
            // Java takes 15 ms to set BigDecimal up.
            if (value == (int) value) return Integer.toString((int) value);
            return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
        }
    }

    record Text(String value) implements Value {}

    record Items(List<Value> items) implements Value {
        public static Items ofTexts(Collection<String> texts) {
            return new Items(texts.stream().<Value>map(Text::new).toList());
        }
    }

    /** A value that the engine will only know once something else has been created. */
    record Unknown() implements Value {}

    record Fields(Map<String, Value> fields) implements Value {
        public static final Fields EMPTY = new Fields(Map.of());

        /** A copy with the value set, or removed if null. The path names no list item. */
        public Fields with(PropertyPath path, @Nullable Value value) {
            return with(path.steps(), value);
        }

        private Fields with(List<String> steps, @Nullable Value value) {
            Map<String, Value> copy = new LinkedHashMap<>(fields);
            String name = steps.get(0);
            if (steps.size() > 1) {
                if (value == null && !(fields.get(name) instanceof Fields)) {
                    return this;
                }
                Fields inner = fields.get(name) instanceof Fields present ? present : EMPTY;
                copy.put(name, inner.with(steps.subList(1, steps.size()), value));
            } else if (value == null) {
                copy.remove(name);
            } else {
                copy.put(name, value);
            }
            return new Fields(copy);
        }
    }

    /** The value at the path. Everything under an unknown value is unknown. */
    default @Nullable Value at(PropertyPath path) {
        Value current = this;
        for (String step : path.steps()) {
            if (current == null || current instanceof Unknown) {
                break;
            }
            current = current.children().get(step);
        }
        return current;
    }

    /** The entries of an object, or the items of a list by their index. */
    default Map<String, Value> children() {
        if (this instanceof Fields object) {
            return object.fields();
        }
        if (this instanceof Items list) {
            Map<String, Value> byIndex = new LinkedHashMap<>();
            list.items().forEach(item -> byIndex.put(Integer.toString(byIndex.size()), item));
            return byIndex;
        }
        return Map.of();
    }

    default boolean hasUnknown() {
        return this instanceof Unknown || children().values().stream().anyMatch(Value::hasUnknown);
    }

    /** Every text at any depth. */
    default Stream<String> texts() {
        return this instanceof Text text
                ? Stream.of(text.value())
                : children().values().stream().flatMap(Value::texts);
    }
}
