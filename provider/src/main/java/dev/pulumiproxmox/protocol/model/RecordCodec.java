package dev.pulumiproxmox.protocol.model;

import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Converts values to records and back. Decoding never fails, because {@link InputCheck} has already reported any error.
 * An unknown or malformed value becomes null, and so does a list or record that requires it.
 */
final class RecordCodec {
    private static final Map<Class<?>, Constructor<?>> CONSTRUCTORS = new ConcurrentHashMap<>();

    private RecordCodec() {}

    static @Nullable Object decode(@Nullable Value value, Shape shape) {
        if (value instanceof Value.Fields object) {
            return decodeObject(object, shape);
        } else if (value instanceof Value.Items list && shape instanceof Shape.ListOf of) {
            List<Object> items = new ArrayList<>();
            for (Value item : list.items()) {
                Object decoded = decode(item, of.item());
                if (decoded == null) {
                    return null;
                }
                items.add(decoded);
            }
            return List.copyOf(items);
        } else if (value instanceof Value.Text text && shape instanceof Shape.Choice choice) {
            int index = choice.values().indexOf(text.value());
            return choice.constants().isEmpty()
                    ? text.value()
                    : index < 0 ? null : choice.constants().get(index);
        } else if (value instanceof Value.Text text && shape == Shape.Scalar.TEXT) {
            return text.value();
        } else if (value instanceof Value.Num number && shape == Shape.Scalar.INTEGER) {
            return (int) number.value();
        } else if (value instanceof Value.Num number && shape == Shape.Scalar.NUMBER) {
            return number.value();
        } else if (value instanceof Value.Bool bool && shape == Shape.Scalar.BOOLEAN) {
            return bool.value();
        }
        return null;
    }

    private static @Nullable Object decodeObject(Value.Fields object, Shape shape) {
        if (shape instanceof Shape.MapOf of) {
            Map<String, Object> entries = new LinkedHashMap<>();
            object.fields().forEach((key, entry) -> {
                Object decoded = decode(entry, of.entry());
                if (decoded != null) {
                    entries.put(key, decoded);
                }
            });
            return Collections.unmodifiableMap(entries);
        }
        if (shape == Shape.Scalar.ASSET) {
            return construct(object, FileAsset.class);
        }
        return shape instanceof Shape.Nested nested ? construct(object, nested.type()) : null;
    }

    private static @Nullable Object construct(Value.Fields object, Class<?> type) {
        List<Property> properties = Property.declaredBy(type);
        Object[] arguments = new Object[properties.size()];
        for (int i = 0; i < arguments.length; i++) {
            Property property = properties.get(i);
            Object argument = decode(
                    property.has(Inline.class) ? object : object.fields().get(property.name()), property.shape());
            if (argument != null) {
                arguments[i] = argument;
            } else if (!property.nullable()) {
                return null;
            }
        }
        try {
            return CONSTRUCTORS.computeIfAbsent(type, RecordCodec::constructor).newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot construct " + type.getSimpleName(), e);
        }
    }

    private static Constructor<?> constructor(Class<?> type) {
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(Property.declaredBy(type).stream()
                    .map(property -> property.component().getType())
                    .toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return constructor;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(type.getSimpleName() + " is not a record", e);
        }
    }

    static Value encode(Object value) {
        if (value instanceof String text) {
            return new Value.Text(text);
        } else if (value instanceof Number number) {
            return new Value.Num(number.doubleValue());
        } else if (value instanceof Boolean bool) {
            return new Value.Bool(bool);
        } else if (value instanceof Enum<?>) {
            return new Value.Text(Shape.wireName(value));
        } else if (value instanceof Collection<?> items) {
            return new Value.Items(items.stream().map(RecordCodec::encode).toList());
        } else if (value instanceof Map<?, ?> entries) {
            Map<String, Value> fields = new LinkedHashMap<>();
            entries.forEach((key, entry) -> fields.put(key.toString(), encode(entry)));
            return new Value.Fields(fields);
        }
        Map<String, Value> fields = new LinkedHashMap<>();
        if (value instanceof FileAsset) {
            fields.put(Props.SIGNATURE_KEY, new Value.Text(Props.ASSET_SIGNATURE));
        }
        for (Property property : Property.declaredBy(value.getClass())) {
            Object component = read(property, value);
            if (component != null && property.has(Inline.class)) {
                encode(component).children().forEach(fields::putIfAbsent);
            } else if (component != null) {
                fields.put(property.name(), encode(component));
            }
        }
        return new Value.Fields(fields);
    }

    private static @Nullable Object read(Property property, Object holder) {
        try {
            return property.component().getAccessor().invoke(holder);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot read " + property.name(), e);
        }
    }
}
