package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Property;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Catalog;
import dev.pulumiproxmox.settings.Dialect;
import dev.pulumiproxmox.settings.Setting;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the parts of a record. It translates between a program's values and an {@link ObjectConfig}. */
public record Parts(Catalog<?> catalog, List<Part> all) {
    /**
     * The parts that the record's annotations declare.
     *
     * @param own further parts, which take the place of annotated ones with the same path
     */
    public static Parts of(Class<? extends Record> type, List<Part> own) {
        Catalog<?> catalog = new Catalog<>(type, Dialect.PLAIN);
        Map<PropertyPath, Part> byPath = new LinkedHashMap<>();
        catalog.settings().forEach(setting -> byPath.put(setting.path(), new SettingPart(catalog, setting)));
        Property.allOf(type).forEach((name, property) -> {
            PropertyPath path = PropertyPath.of(name);
            if (property.has(Members.class)) {
                byPath.put(path, new MembersPart(catalog.settingAt(path).orElseThrow()));
            } else if (property.has(Entries.class)) {
                byPath.put(path, EntriesPart.of(property));
            }
        });
        own.forEach(part -> byPath.put(part.path(), part));
        return new Parts(catalog, List.copyOf(byPath.values()));
    }

    public Collection<Setting> settings() {
        return catalog.settings();
    }

    /** What a new object has before anything is declared. */
    public ObjectConfig initial() {
        return ObjectConfig.of(settings().stream()
                .filter(setting -> setting.address().isWholeKey())
                .collect(Collectors.toMap(setting -> setting.address().key(), Setting::initial)));
    }

    /** The configuration that the program asks for. */
    public ObjectConfig apply(ObjectConfig live, Intent intent) {
        ObjectConfig result = live;
        for (Part part : all) {
            result = apply(part, result, intent);
        }
        return result;
    }

    /** The parts that {@link #apply} would change, and those whose value is unknown. */
    List<Part> changed(ObjectConfig live, Intent intent) {
        return all.stream()
                .filter(part -> {
                    Value declared = intent.declared().at(part.path());
                    return (declared != null && declared.hasUnknown())
                            || !apply(part, live, intent).equals(live);
                })
                .toList();
    }

    /** The settings that return to their baselines, which {@link ObjectApi#earliestBaseline} may know better than state. */
    Stream<Setting> leaving(Intent intent) {
        return settings().stream()
                .filter(setting -> intent.drops(setting.path())
                        && intent.about(setting.path()).isPresent());
    }

    /** The settings that both declare, with values that are known to differ. */
    Stream<PropertyPath> differing(Value one, Value other) {
        return settings().stream()
                .filter(setting -> {
                    Value first = one.at(setting.path());
                    Value second = other.at(setting.path());
                    if (first == null || second == null || first.hasUnknown() || second.hasUnknown()) return false;
                    return !setting.isSame(setting.write(first), setting.write(second));
                })
                .map(Setting::path);
    }

    /** The lists that would lose an item if it had not been there at the import. */
    List<PropertyPath> keepingImported(ObjectConfig live, Intent intent) {
        return all.stream()
                .filter(part -> intent.about(part.path())
                        .filter(declaration -> part.keepsImported(live, declaration))
                        .isPresent())
                .map(Part::path)
                .toList();
    }

    private static ObjectConfig apply(Part part, ObjectConfig live, Intent intent) {
        return intent.about(part.path())
                .map(declaration -> part.apply(live, declaration))
                .orElse(live);
    }

    public Value.Fields read(ObjectConfig live) {
        return edit(Value.Fields.EMPTY, part -> part.read(live));
    }

    public Value.Fields imported(ObjectConfig live) {
        return edit(Value.Fields.EMPTY, part -> part.imported(live));
    }

    public Value.Fields drifted(Value.Fields declared, ObjectConfig live) {
        return edit(declared, part -> {
            Value value = declared.at(part.path());
            return value == null ? null : part.drifted(value, live);
        });
    }

    void check(Value.Fields declared, Problems problems) {
        for (Part part : all) {
            Value value = declared.at(part.path());
            if (value != null) part.check(value, problems);
        }
    }

    private Value.Fields edit(Value.Fields tree, Function<Part, @Nullable Value> value) {
        Value.Fields result = tree;
        for (Part part : all) {
            result = result.with(part.path(), value.apply(part));
        }
        return result;
    }
}
