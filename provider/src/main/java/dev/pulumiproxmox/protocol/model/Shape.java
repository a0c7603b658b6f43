package dev.pulumiproxmox.protocol.model;

import com.google.common.base.CaseFormat;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The type of a property, as read from a record component. */
public sealed interface Shape {
    enum Scalar implements Shape {
        TEXT,
        INTEGER,
        NUMBER,
        BOOLEAN,
        ASSET
    }

    /** A closed set of texts: a Java enum, or a text under {@link OneOf}, which has no constants. */
    record Choice(String name, List<String> values, List<String> members, List<?> constants) implements Shape {}

    record ListOf(Shape item) implements Shape {}

    record MapOf(Shape entry) implements Shape {}

    record Nested(Class<?> type) implements Shape {}

    static Shape of(Type type, @Nullable OneOf oneOf) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            Shape inner = of(arguments[arguments.length - 1], oneOf);
            return generic.getRawType() == Map.class ? new MapOf(inner) : new ListOf(inner);
        }
        Class<?> raw = (Class<?>) type;
        if (raw == String.class) {
            return oneOf == null
                    ? Scalar.TEXT
                    : new Choice(oneOf.name(), List.of(oneOf.values()), List.of(oneOf.members()), List.of());
        } else if (raw == Integer.class || raw == int.class) {
            return Scalar.INTEGER;
        } else if (raw == Double.class || raw == double.class) {
            return Scalar.NUMBER;
        } else if (raw == Boolean.class || raw == boolean.class) {
            return Scalar.BOOLEAN;
        } else if (raw == FileAsset.class) {
            return Scalar.ASSET;
        } else if (raw.isEnum()) {
            List<?> constants = List.of(raw.getEnumConstants());
            return new Choice(
                    raw.getSimpleName(), constants.stream().map(Shape::wireName).toList(), List.of(), constants);
        } else if (raw.isRecord()) {
            return new Nested(raw);
        }
        throw new IllegalArgumentException("Pulumi has no type for " + type);
    }

    /** How a program spells an enum constant: {@code CLOUD_INIT} is {@code cloudInit}. */
    static String wireName(Object constant) {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, ((Enum<?>) constant).name());
    }
}
