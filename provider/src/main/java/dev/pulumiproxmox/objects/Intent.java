package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Setting;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a program asks of a whole object. {@link Part.Declaration} is the same for one part.
 *
 * @param ignored the paths of the resource's {@code ignoreChanges}
 */
public record Intent(Value declared, List<Value> earlier, ObjectConfig baseline, List<PropertyPath> ignored) {
    /** What a program asks of an object that the provider has not met before. */
    static Intent first(Value declared, ObjectConfig baseline) {
        return new Intent(declared, List.of(), baseline, List.of());
    }

    Intent with(ObjectConfig otherBaseline, List<PropertyPath> alsoIgnored) {
        return new Intent(
                declared,
                earlier,
                otherBaseline,
                Stream.concat(ignored.stream(), alsoIgnored.stream()).toList());
    }

    /** Whether the program had the property, and no longer has it. */
    public boolean drops(PropertyPath path) {
        return declared.at(path) == null && earlier.stream().anyMatch(inputs -> inputs.at(path) != null);
    }

    /** Whether the program has given the setting another value than this baseline has. */
    public boolean hasChanged(Setting setting, ObjectConfig from) {
        return earlier.stream()
                .flatMap(inputs -> Stream.ofNullable(inputs.at(setting.path())))
                .anyMatch(value -> !setting.isMet(setting.write(value), from.get(setting.address())));
    }

    /** Empty if the part is to stay as it is, because its value is unknown or its changes are ignored. */
    Optional<Part.Declaration> about(PropertyPath path) {
        Value value = declared.at(path);
        if ((value != null && value.hasUnknown()) || ignored.stream().anyMatch(above -> above.covers(path))) {
            return Optional.empty();
        }
        return Optional.of(new Part.Declaration(
                value,
                earlier.stream()
                        .flatMap(inputs -> Stream.ofNullable(inputs.at(path)))
                        .toList(),
                baseline));
    }
}
