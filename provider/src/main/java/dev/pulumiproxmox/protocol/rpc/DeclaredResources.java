package dev.pulumiproxmox.protocol.rpc;

import com.google.protobuf.Struct;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import pulumirpc.Provider.DeleteRequest;
import pulumirpc.Provider.DiffRequest;

/** What the engine has told us so far about each resource that the program declares. */
final class DeclaredResources {
    /** @param checked its inputs, kept from the Check until the engine says what happens to the resource */
    private record Entry(@Nullable Struct checked, Set<String> objects) {}

    /** An entry of state, as both a Diff and a Delete show it. */
    private record StateEntry(String id, Struct inputs, Struct outputs) {}

    private final Map<String, Entry> byUrn = new ConcurrentHashMap<>();
    private final Map<String, StateEntry> changingByUrn = new ConcurrentHashMap<>();
    private final Map<StateEntry, String> urnsOfReplaced = new ConcurrentHashMap<>();
    private final Set<String> failed = ConcurrentHashMap.newKeySet();

    /** The engine checks a resource again before it replaces it, so we no longer know that it keeps its objects. */
    void checked(String urn, Struct inputs) {
        byUrn.put(urn, new Entry(inputs, Set.of()));
        StateEntry replaced = changingByUrn.remove(urn);
        if (replaced != null) urnsOfReplaced.put(replaced, urn);
    }

    /** Its diff has found a change. With {@code replaceOnChanges}, any change may lead to a replacement. */
    void changes(DiffRequest diff) {
        changingByUrn.put(diff.getUrn(), new StateEntry(diff.getId(), diff.getOldInputs(), diff.getOlds()));
    }

    /**
     * The URN that the program gives the resource. If one run both renames and replaces it, the engine deletes under the
     * old URN, which would pass for that of a resource that has left the program.
     */
    String urnOf(DeleteRequest delete) {
        if (contains(delete.getUrn())) return delete.getUrn();
        return urnsOfReplaced.getOrDefault(
                new StateEntry(delete.getId(), delete.getOldInputs(), delete.getProperties()), delete.getUrn());
    }

    void keeps(String urn, Set<String> objects) {
        byUrn.put(urn, new Entry(null, objects));
    }

    /** Its create or update has failed. */
    void failed(String urn) {
        failed.add(urn);
    }

    boolean hasFailed(String urn) {
        return failed.contains(urn);
    }

    boolean contains(String urn) {
        return byUrn.containsKey(urn);
    }

    /** The inputs of the create that must follow if this resource is deleted now. */
    Optional<Struct> successor(String urn) {
        return Optional.ofNullable(byUrn.get(urn)).map(Entry::checked);
    }

    Set<String> keepersOf(String object) {
        return byUrn.entrySet().stream()
                .filter(entry -> entry.getValue().objects().contains(object))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }
}
