package dev.pulumiproxmox.protocol.rpc;

import com.google.protobuf.ListValue;
import com.google.protobuf.NullValue;
import com.google.protobuf.Struct;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Converts between protobuf and {@link Props}, removing secret marks on the way in and restoring them on the way out.
 */
final class Wire {
    private static final String SECRET_SIGNATURE = "1b47061264138c4ac30d75fd1eb44270";
    private static final String UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

    /** The engine has one sentinel for each type of unknown. */
    private static final Set<String> UNKNOWNS = Set.of(
            UNKNOWN,
            "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
            "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
            "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
            "030794c1-ac77-496b-92df-f27374a8bd58",
            "e48ece36-62e2-4504-bad9-02848725956a",
            "dd056dcd-154b-4c76-9bd3-c8f88648b5ff");

    private Wire() {}

    static boolean isUnknown(String text) {
        return UNKNOWNS.contains(text);
    }

    static <T extends Record> Props<T> read(Struct struct, Class<T> type) {
        Set<PropertyPath> secrets = new HashSet<>();
        return new Props<>(type, readFields(struct, PropertyPath.ROOT, secrets), secrets);
    }

    private static Value.Fields readFields(Struct struct, PropertyPath path, Set<PropertyPath> secrets) {
        Map<String, Value> fields = new TreeMap<>();
        struct.getFieldsMap().forEach((name, wire) -> {
            Value value = read(wire, path.child(name), secrets);
            if (value != null) {
                fields.put(name, value);
            }
        });
        return new Value.Fields(fields);
    }

    private static @Nullable Value read(com.google.protobuf.Value wire, PropertyPath path, Set<PropertyPath> secrets) {
        return switch (wire.getKindCase()) {
            case BOOL_VALUE -> new Value.Bool(wire.getBoolValue());
            case NUMBER_VALUE -> new Value.Num(wire.getNumberValue());
            case STRING_VALUE ->
                UNKNOWNS.contains(wire.getStringValue()) ? Value.UNKNOWN : new Value.Text(wire.getStringValue());
            case LIST_VALUE -> {
                List<Value> items = new ArrayList<>();
                for (com.google.protobuf.Value wireItem : wire.getListValue().getValuesList()) {
                    Value item = read(wireItem, path.index(items.size()), secrets);
                    if (item != null) {
                        items.add(item);
                    }
                }
                yield new Value.Items(items);
            }
            case STRUCT_VALUE -> {
                Struct struct = wire.getStructValue();
                if (!text(SECRET_SIGNATURE).equals(struct.getFieldsMap().get(Props.SIGNATURE_KEY))) {
                    yield readFields(struct, path, secrets);
                }
                Value inner = read(
                        struct.getFieldsOrDefault(
                                "value",
                                com.google.protobuf.Value.newBuilder()
                                        .setNullValue(NullValue.NULL_VALUE)
                                        .build()),
                        path,
                        secrets);
                if (inner != null) {
                    secrets.add(path);
                }
                yield inner;
            }
            case NULL_VALUE, KIND_NOT_SET -> null;
        };
    }

    static Struct write(Props<?> props) {
        return writeFields(
                props.tree(), PropertyPath.ROOT, props.withDeclaredSecrets().secrets());
    }

    static Struct write(Value.Fields plain) {
        return writeFields(plain, PropertyPath.ROOT, Set.of());
    }

    private static Struct writeFields(Value.Fields object, PropertyPath path, Set<PropertyPath> secrets) {
        Struct.Builder struct = Struct.newBuilder();
        object.fields().forEach((name, value) -> struct.putFields(name, write(value, path.child(name), secrets)));
        return struct.build();
    }

    private static com.google.protobuf.Value write(Value value, PropertyPath path, Set<PropertyPath> secrets) {
        com.google.protobuf.Value.Builder wire = com.google.protobuf.Value.newBuilder();
        // A list is secret as a whole, because its items may come back in another order than they were given.
        if (secrets.contains(path)
                || (value instanceof Value.Items && secrets.stream().anyMatch(path::covers))) {
            return wire.setStructValue(Struct.newBuilder()
                            .putFields(Props.SIGNATURE_KEY, text(SECRET_SIGNATURE))
                            .putFields("value", write(value, path, Set.of())))
                    .build();
        } else if (value instanceof Value.Bool bool) {
            wire.setBoolValue(bool.value());
        } else if (value instanceof Value.Num number) {
            wire.setNumberValue(number.value());
        } else if (value instanceof Value.Text text) {
            wire.setStringValue(text.value());
        } else if (value instanceof Value.Items list) {
            wire.setListValue(ListValue.newBuilder()
                    .addAllValues(list.items().stream()
                            .map(item -> write(item, path, Set.of()))
                            .toList()));
        } else if (value instanceof Value.Fields object) {
            wire.setStructValue(writeFields(object, path, secrets));
        } else {
            wire.setStringValue(UNKNOWN);
        }
        return wire.build();
    }

    private static com.google.protobuf.Value text(String text) {
        return com.google.protobuf.Value.newBuilder().setStringValue(text).build();
    }
}
