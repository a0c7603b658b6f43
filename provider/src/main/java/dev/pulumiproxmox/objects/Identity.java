package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.InputCheck;
import dev.pulumiproxmox.protocol.model.Problem;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Property;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The {@link Id} properties of one kind of object. */
record Identity<A extends Record>(ObjectApi<A> api) {
    static List<Property> propertiesOf(Class<?> type) {
        return Property.allOf(type).values().stream()
                .filter(property -> property.has(Id.class))
                .toList();
    }

    List<PropertyPath> paths() {
        return propertiesOf(api.type()).stream()
                .map(property -> PropertyPath.of(property.name()))
                .toList();
    }

    /** Empty while a part of the id is unknown, or is yet to be generated. */
    Optional<ObjectName> nameOf(Props<A> inputs) {
        return paths().stream().anyMatch(inputs::isUnknown)
                        || !toGenerate(inputs).isEmpty()
                ? Optional.empty()
                : Optional.of(new ObjectName(api.kind(), api.id(inputs.value())));
    }

    boolean isSecret(Props<A> inputs) {
        return paths().stream().anyMatch(inputs::isSecret);
    }

    /** The inputs with the identity that the other properties have. */
    Props<A> withThatOf(Props<?> other, Props<A> inputs) {
        return copy(paths(), other, inputs);
    }

    /** The properties that make these inputs name another object than the stored one, or that may do so. */
    Set<PropertyPath> changes(Props<?> stored, Props<A> inputs) {
        Props<A> wanted = copy(toGenerate(inputs), stored, inputs);
        return nameOf(wanted).equals(nameOf(withThatOf(stored, inputs)))
                ? Set.of()
                : paths().stream()
                        .filter(path -> !Objects.equals(wanted.at(path), stored.at(path)))
                        .collect(Collectors.toSet());
    }

    /** A generated id is the same in every run, so an object that has it was made for this resource. */
    Props<A> withGenerated(Props<A> inputs, Call call) {
        Value id = call.identity()
                .<Value>map(identity ->
                        new Value.Text("pulumi-" + CreationMark.of(identity).hash()))
                .orElse(Value.UNKNOWN);
        return withGenerated(inputs, id);
    }

    Props<A> withGenerated(Props<A> inputs, Value id) {
        Props<A> result = inputs;
        for (PropertyPath path : toGenerate(inputs)) {
            result = result.with(path, id);
        }
        return result;
    }

    List<PropertyPath> toGenerate(Props<A> inputs) {
        return propertiesOf(api.type()).stream()
                .filter(property -> property.find(Id.class).orElseThrow().generated())
                .map(property -> PropertyPath.of(property.name()))
                .filter(path -> !inputs.has(path))
                .toList();
    }

    /** The inputs that an id stands for, as a user typed it for an import. */
    Props<A> parse(String id) {
        Map<String, Value> typed = new LinkedHashMap<>();
        api.parseId(id.strip()).forEach((name, text) -> typed.put(name, new Value.Text(text)));
        Problems problems = new Problems();
        Props<A> inputs = InputCheck.run(new Props<>(api.type(), new Value.Fields(typed), Set.of()), problems);
        String faults = problems.errors().stream()
                .filter(problem -> paths().contains(problem.path()))
                .map(Problem::message)
                .collect(Collectors.joining(" "));
        if (!faults.isEmpty())
            throw new UserError("\"%s\" is not the id of any %s. %s".formatted(id, api.kind(), faults));
        return inputs;
    }

    private Props<A> copy(List<PropertyPath> paths, Props<?> from, Props<A> to) {
        Props<A> result = to;
        for (PropertyPath path : paths) {
            result = result.with(path, from.at(path));
        }
        return result;
    }
}
