package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.config.RunMemory;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** What the resources that the engine has shown in this run declare, and what state has for them. */
final class DeclaredObjects {
    private record Declared(ObjectName object, Value.Fields inputs) {}

    private final Map<String, Declared> declaredByUrn = new ConcurrentHashMap<>();
    private final Map<String, ObjectName> storedByUrn = new ConcurrentHashMap<>();

    static DeclaredObjects of(RunMemory memory) {
        return memory.shared(DeclaredObjects.class, DeclaredObjects::new);
    }

    void declared(String urn, ObjectName object, Value.Fields inputs) {
        declaredByUrn.put(urn, new Declared(object, inputs));
    }

    void stored(String urn, ObjectName object) {
        storedByUrn.put(urn, object);
    }

    /** The object that the resource had when the run began. If the resource is replaced, that one is deleted in time. */
    Optional<ObjectName> storedFor(String urn) {
        return Optional.ofNullable(storedByUrn.get(urn));
    }

    /** The inputs of those resources for an object whose URNs match. */
    List<Value.Fields> inputsFor(ObjectName object, Predicate<String> urns) {
        return declaredByUrn.entrySet().stream()
                .filter(entry -> entry.getValue().object().equals(object) && urns.test(entry.getKey()))
                .map(entry -> entry.getValue().inputs())
                .toList();
    }
}
