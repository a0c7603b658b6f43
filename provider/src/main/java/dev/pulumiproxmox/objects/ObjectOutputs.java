package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.protocol.model.Property;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes the outputs of an object: its identity as it was first declared, and the rest as Proxmox has it. */
record ObjectOutputs<A extends Record, O extends Record>(ObjectApi<A> api, Class<O> type, Parts parts) {
    /**
     * The outputs to store.
     *
     * @param others values that are no inputs
     * @param secrets what was secret before, and so stays secret
     */
    Props<O> of(Props<A> inputs, ObjectMemory memory, Map<String, Value> others, Set<PropertyPath> secrets) {
        Map<String, Value> fields = new LinkedHashMap<>(inputs.tree().fields());
        fields.keySet().removeIf(name -> name.startsWith("__"));
        parts.all().forEach(part -> fields.remove(part.path().steps().get(0)));
        fields.putAll(parts.read(memory.config()).fields());
        // A required output must be there even if Proxmox has lost it.
        Property.allOf(api.type()).values().stream()
                .filter(Property::required)
                .forEach(property -> fields.putIfAbsent(
                        property.name(), inputs.tree().fields().get(property.name())));
        fields.values().removeIf(Objects::isNull);
        fields.putAll(others);
        fields.put(ObjectMemory.KEY.last(), memory.toValue());
        return withIdentityOutputs(new Props<>(type, new Value.Fields(fields), secrets), inputs)
                .withSecrets(wholeProperties(inputs.secrets()))
                .withSecrets(List.of(ObjectMemory.KEY))
                .withDeclaredSecrets();
    }

    /** The outputs in the preview of a create. Only the identity is known, and the plain values that are declared. */
    Props<O> ofNew(Props<A> inputs, ObjectConfig target) {
        Props<O> outputs = withIdentityOutputs(inputs.previewAs(type), inputs);
        for (String name : topNames(parts.all())) {
            outputs = outputs.withUnknown(name);
        }
        return withPlainValues(outputs, parts.all(), inputs, target);
    }

    /** The outputs in the preview of an update. */
    Props<O> ofChanged(Props<O> stored, List<Part> changed, Props<A> inputs, ObjectConfig target) {
        // A failed run may have left outputs to be found.
        Props<O> outputs = ObjectMemory.in(stored).failed().isEmpty() ? stored : ofNew(inputs, target);
        Set<String> inParts = topNames(parts.all());
        for (Property property : Property.allOf(api.type()).values()) {
            PropertyPath path = PropertyPath.of(property.name());
            if (!inParts.contains(property.name())) outputs = outputs.with(path, inputs.at(path));
        }
        for (String name : topNames(changed)) {
            outputs = outputs.withUnknown(name);
        }
        return withPlainValues(outputs, changed, inputs, target);
    }

    private Props<O> withIdentityOutputs(Props<O> start, Props<A> inputs) {
        Identity<A> identity = new Identity<>(api);
        if (identity.nameOf(inputs).isEmpty()) return start;
        Props<O> outputs = start;
        for (var output : api.identityOutputs(inputs.value()).entrySet()) {
            PropertyPath path = PropertyPath.of(output.getKey());
            outputs = outputs.with(path, output.getValue())
                    .withSecrets(identity.isSecret(inputs) ? List.of(path) : List.of());
        }
        return outputs;
    }

    private Props<O> withPlainValues(Props<O> start, List<Part> changed, Props<A> inputs, ObjectConfig target) {
        Props<O> outputs = start;
        for (Part part : changed) {
            Value declared = inputs.at(part.path());
            boolean plain =
                    declared instanceof Value.Text || declared instanceof Value.Num || declared instanceof Value.Bool;
            if (plain && part.path().steps().size() == 1) outputs = outputs.with(part.path(), part.read(target));
        }
        return outputs.withSecrets(wholeProperties(inputs.secrets())).withDeclaredSecrets();
    }

    /** A live list has other items than the program's, and in another order, so one secret item makes all of it secret. */
    static List<PropertyPath> wholeProperties(Set<PropertyPath> secrets) {
        return secrets.stream()
                .map(path -> new PropertyPath(path.steps().stream()
                        .takeWhile(step -> !step.matches("\\d+"))
                        .toList()))
                .toList();
    }

    private static Set<String> topNames(List<Part> parts) {
        return parts.stream().map(part -> part.path().steps().get(0)).collect(Collectors.toSet());
    }
}
