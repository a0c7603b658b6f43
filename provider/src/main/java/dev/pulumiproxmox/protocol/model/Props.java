package dev.pulumiproxmox.protocol.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The properties of a resource, both as a record and as a tree that knows what is unknown and what is secret. */
public final class Props<T extends Record> {
    /** The key that makes an object one of Pulumi's special values. */
    public static final String SIGNATURE_KEY = "4dabf18193072939515e22adb298388d";

    static final String ASSET_SIGNATURE = "c44067f5952c0a294b673a41bacd8c17";

    private final Class<T> type;
    private final Value.Fields tree;
    private final Set<PropertyPath> secrets;
    private @Nullable T value;

    public Props(Class<T> type, Value.Fields tree, Set<PropertyPath> secrets) {
        this.type = type;
        this.tree = tree;
        this.secrets = Set.copyOf(secrets);
    }

    @SuppressWarnings("unchecked")
    public static <T extends Record> Props<T> of(T value) {
        return new Props<>((Class<T>) value.getClass(), (Value.Fields) RecordCodec.encode(value), Set.of());
    }

    /** The record. An unknown component is null, and an unknown entry of a map is left out. */
    public T value() {
        if (value == null) {
            Object decoded = RecordCodec.decode(tree, new Shape.Nested(type));
            if (decoded == null) {
                throw new UserError(
                        "The stored state lacks a required property. If it was edited by hand, restore it or import the resource again.");
            }
            value = type.cast(decoded);
        }
        return value;
    }

    public Class<T> type() {
        return type;
    }

    public Value.Fields tree() {
        return tree;
    }

    public Set<PropertyPath> secrets() {
        return secrets;
    }

    public @Nullable Value at(PropertyPath path) {
        return tree.at(path);
    }

    /** Whether the program gives the path, even if its value is not known yet. */
    public boolean has(PropertyPath path) {
        return tree.at(path) != null;
    }

    /** Whether the path, anything above it or anything under it is unknown. */
    public boolean isUnknown(PropertyPath path) {
        Value found = tree.at(path);
        return found != null && found.hasUnknown();
    }

    /** Whether the path, anything above it or anything under it is secret. */
    public boolean isSecret(PropertyPath path) {
        return secrets.stream().anyMatch(path::overlaps);
    }

    public Props<T> with(PropertyPath path, @Nullable Value replacement) {
        return new Props<>(type, tree.with(path, replacement), secrets);
    }

    public Props<T> withUnknown(String... names) {
        Props<T> result = this;
        for (String name : names) {
            result = result.with(PropertyPath.of(name), Value.UNKNOWN);
        }
        return result;
    }

    public Props<T> withSecrets(Collection<PropertyPath> more) {
        Set<PropertyPath> all = new HashSet<>(secrets);
        all.addAll(more);
        return new Props<>(type, tree, all);
    }

    /** Outputs for a preview: these properties as they are, and every other output unknown. */
    public <O extends Record> Props<O> previewAs(Class<O> outputs) {
        Map<String, Value> fields = new LinkedHashMap<>();
        Property.allOf(outputs).forEach((name, property) -> {
            if (!property.has(Hidden.class)) {
                fields.put(name, tree.fields().getOrDefault(name, Value.UNKNOWN));
            }
        });
        return new Props<>(outputs, new Value.Fields(fields), secrets);
    }

    /** These properties with each {@link Secret} component marked. */
    public Props<T> withDeclaredSecrets() {
        List<PropertyPath> found = new ArrayList<>();
        findSecrets(tree, new Shape.Nested(type), PropertyPath.ROOT, found);
        return withSecrets(found);
    }

    private static void findSecrets(Value value, Shape shape, PropertyPath path, List<PropertyPath> found) {
        value.children().forEach((name, child) -> {
            if (shape instanceof Shape.Nested nested) {
                Property property = Property.allOf(nested.type()).get(name);
                if (property != null && property.has(Secret.class)) {
                    found.add(path.child(name));
                } else if (property != null && !(property.shape() instanceof Shape.Scalar)) {
                    findSecrets(child, property.shape(), path.child(name), found);
                }
            } else if (shape instanceof Shape.MapOf map) {
                findSecrets(child, map.entry(), path.child(name), found);
            } else if (shape instanceof Shape.ListOf list) {
                findSecrets(child, list.item(), path.child(name), found);
            }
        });
    }

    /** The paths at or under {@code path} where the two are not exactly equal. A list counts as one value. */
    public List<PropertyPath> differences(Props<T> other, PropertyPath path) {
        Value mine = at(path);
        Value theirs = other.at(path);
        if (mine instanceof Value.Fields a
                && theirs instanceof Value.Fields b
                && !a.fields().containsKey(SIGNATURE_KEY)) {
            return Stream.concat(a.fields().keySet().stream(), b.fields().keySet().stream())
                    .distinct()
                    .flatMap(name -> differences(other, path.child(name)).stream())
                    .toList();
        }
        return Objects.equals(mine, theirs) ? List.of() : List.of(path);
    }
}
