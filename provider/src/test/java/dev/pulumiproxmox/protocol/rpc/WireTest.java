package dev.pulumiproxmox.protocol.rpc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class WireTest {
    record Anything() {}

    @Property(seed = "1", tries = 300)
    void valuesUnknownsAndSecretsSurviveAtAnyDepth(@ForAll("trees") Value.Fields tree, @ForAll int pick) {
        List<PropertyPath> paths = pathsIn(tree, PropertyPath.ROOT).toList();
        Set<PropertyPath> secrets = paths.isEmpty() ? Set.of() : Set.of(paths.get(Math.floorMod(pick, paths.size())));

        Props<Anything> back = Wire.read(Wire.write(new Props<>(Anything.class, tree, secrets)), Anything.class);

        assertThat(back.tree()).isEqualTo(tree);
        assertThat(back.secrets()).isEqualTo(secrets);
    }

    @Test
    void aSecretItemMakesItsWholeListSecret() {
        PropertyPath keys = PropertyPath.of("keys");
        Value.Fields tree = Value.Fields.EMPTY.with(keys, Value.Items.ofTexts(List.of("a", "b")));

        assertThat(Wire.read(Wire.write(new Props<>(Anything.class, tree, Set.of(keys.index(1)))), Anything.class)
                        .secrets())
                .containsExactly(keys);
    }

    @Property(seed = "1", tries = 300)
    void aMemoryPacksToOneTextWhateverTheOrderOfItsKeys(@ForAll("trees") Value.Fields memory) {
        Props<Anything> packed = PackedMemory.pack(holding(memory));

        assertThat(packed.tree())
                .isEqualTo(PackedMemory.pack(holding(reversed(memory))).tree());
        assertThat(PackedMemory.unpack(packed).tree()).isEqualTo(holding(memory).tree());
    }

    private static Props<Anything> holding(Value memory) {
        return new Props<>(Anything.class, Value.Fields.EMPTY.with(PropertyPath.of("__memory"), memory), Set.of());
    }

    private static Value reversed(Value value) {
        if (!(value instanceof Value.Fields object)) return value;
        TreeMap<String, Value> fields = new TreeMap<>();
        object.fields().forEach((name, child) -> fields.put(name, reversed(child)));
        return new Value.Fields(fields.descendingMap());
    }

    @Provide
    Arbitrary<Value.Fields> trees() {
        return objects(3);
    }

    private static Arbitrary<Value.Fields> objects(int depth) {
        Arbitrary<Value> leaf = Arbitraries.of(
                Value.UNKNOWN, new Value.Bool(true), new Value.Num(1.5), new Value.Text(""), new Value.Text("ü\n"));
        Arbitrary<Value> value = depth == 0
                ? leaf
                : Arbitraries.oneOf(List.of(leaf, leaf.list().ofMaxSize(3).map(Value.Items::new), objects(depth - 1)));
        return Arbitraries.maps(Arbitraries.of("a", "b", "c.d", "value"), value)
                .ofMaxSize(3)
                .map(Value.Fields::new);
    }

    private static Stream<PropertyPath> pathsIn(Value value, PropertyPath path) {
        if (!(value instanceof Value.Fields object)) {
            return Stream.empty();
        }
        return new TreeMap<>(object.fields())
                .entrySet().stream()
                        .flatMap(entry -> Stream.concat(
                                Stream.of(path.child(entry.getKey())),
                                pathsIn(entry.getValue(), path.child(entry.getKey()))));
    }
}
