package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Property;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Shape;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A list that has {@link Entries}.
 *
 * @param entry the parts of one entry
 * @param identity the settings by which an entry is recognised
 */
record EntriesPart(PropertyPath path, String key, Parts entry, List<Setting> identity) implements Part {
    static EntriesPart of(Property list) {
        Class<? extends Record> type =
                ((Shape.Nested) ((Shape.ListOf) list.shape()).item()).type().asSubclass(Record.class);
        Map<String, Property> properties = Property.allOf(type);
        Parts entry = Parts.of(type, List.of());
        return new EntriesPart(
                PropertyPath.of(list.name()),
                list.find(Entries.class).orElseThrow().value(),
                entry,
                entry.settings().stream()
                        .filter(setting -> Objects.requireNonNull(
                                        properties.get(setting.path().steps().get(0)))
                                .has(Id.class))
                        .toList());
    }

    @Override
    public ObjectConfig apply(ObjectConfig live, Declaration declaration) {
        List<Value> declared = Stream.ofNullable(declaration.declared())
                .flatMap(EntriesPart::items)
                .toList();
        List<ObjectConfig> result = new ArrayList<>();
        for (ObjectConfig actual : live.entries(key)) {
            Optional<Value> wanted =
                    declared.stream().filter(item -> matches(item, actual)).findFirst();
            List<Value> earlier = declaration.earlier().stream()
                    .flatMap(EntriesPart::items)
                    .filter(item -> matches(item, actual))
                    .toList();
            Optional<ObjectConfig> baseline =
                    earlier.stream().findFirst().flatMap(item -> find(item, declaration.baseline()));
            if (wanted.isPresent() || earlier.isEmpty() || baseline.isPresent()) {
                result.add(entry.apply(
                        actual,
                        new Intent(
                                wanted.orElse(Value.Fields.EMPTY),
                                earlier,
                                baseline.orElse(entry.initial()),
                                List.of())));
            }
        }
        declared.stream()
                .filter(item -> find(item, live).isEmpty())
                .map(this::created)
                .forEach(result::add);
        return live.withEntries(key, result);
    }

    @Override
    public Value read(ObjectConfig live) {
        return new Value.Items(
                live.entries(key).stream().<Value>map(entry::read).toList());
    }

    @Override
    public @Nullable Value imported(ObjectConfig live) {
        List<Value> all = live.entries(key).stream().<Value>map(entry::imported).toList();
        return all.isEmpty() ? null : new Value.Items(all);
    }

    @Override
    public Value drifted(Value declared, ObjectConfig live) {
        return new Value.Items(items(declared)
                .<Value>flatMap(
                        item -> find(item, live).map(actual -> entry.drifted((Value.Fields) item, actual)).stream())
                .toList());
    }

    @Override
    public void check(Value declared, Problems problems) {
        List<ObjectConfig> seen = new ArrayList<>();
        declared.children().forEach((index, item) -> {
            if (item.hasUnknown()) return;
            if (seen.stream().anyMatch(other -> matches(item, other))) {
                problems.error(
                        path.child(index),
                        "an earlier entry has the same "
                                + identity.stream()
                                        .map(setting -> setting.path().toString())
                                        .collect(Collectors.joining(" and ")),
                        "Keep one");
            }
            seen.add(created(item));
        });
    }

    private ObjectConfig created(Value item) {
        return entry.apply(entry.initial(), Intent.first(item, entry.initial()));
    }

    private Optional<ObjectConfig> find(Value item, ObjectConfig config) {
        return config.entries(key).stream()
                .filter(actual -> matches(item, actual))
                .findFirst();
    }

    private boolean matches(Value item, ObjectConfig actual) {
        return identity.stream().allMatch(setting -> {
            Value value = item.at(setting.path());
            return setting.isSame(value == null ? null : setting.write(value), actual.get(setting.address()));
        });
    }

    private static Stream<Value> items(Value list) {
        return list.children().values().stream();
    }
}
