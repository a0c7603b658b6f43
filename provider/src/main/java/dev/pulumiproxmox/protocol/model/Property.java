package dev.pulumiproxmox.protocol.model;

import java.lang.annotation.Annotation;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One component of a record, seen as a Pulumi property. */
public record Property(String name, Shape shape, boolean nullable, RecordComponent component) {
    /**
     * This is not a ClassValue, because with one the first calls of a run would all parse the same annotations in
     * parallel.
     */
    private static final Map<Class<?>, List<Property>> DECLARED = new ConcurrentHashMap<>();

    private static final ClassValue<Map<String, Property>> FLATTENED = new ClassValue<>() {
        @Override
        protected Map<String, Property> computeValue(Class<?> type) {
            Map<String, Property> byName = new LinkedHashMap<>();
            for (Property property : declaredBy(type)) {
                if (property.has(Inline.class)) {
                    allOf(property.component.getType()).forEach(byName::putIfAbsent);
                } else {
                    byName.put(property.name, property);
                }
            }
            return Collections.unmodifiableMap(byName);
        }
    };

    private static Property of(RecordComponent component) {
        component.getAccessor().setAccessible(true);
        return new Property(
                (component.isAnnotationPresent(Hidden.class) ? "__" : "") + component.getName(),
                Shape.of(component.getGenericType(), component.getAnnotation(OneOf.class)),
                component.getAnnotatedType().isAnnotationPresent(Nullable.class),
                component);
    }

    /** The components in constructor order. */
    static List<Property> declaredBy(Class<?> type) {
        return DECLARED.computeIfAbsent(type, first -> Arrays.stream(type.getRecordComponents())
                .map(Property::of)
                .toList());
    }

    /** The properties by name, with those of {@link Inline} components among them. */
    public static Map<String, Property> allOf(Class<?> type) {
        return FLATTENED.get(type);
    }

    public boolean required() {
        return !nullable || has(Required.class);
    }

    public boolean has(Class<? extends Annotation> annotation) {
        return component.isAnnotationPresent(annotation);
    }

    public <A extends Annotation> Optional<A> find(Class<A> annotation) {
        return Optional.ofNullable(component.getAnnotation(annotation));
    }
}
