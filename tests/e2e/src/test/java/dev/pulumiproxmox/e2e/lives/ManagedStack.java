package dev.pulumiproxmox.e2e.lives;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.EngineStack;
import dev.pulumiproxmox.e2e.harness.ResourceState;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.vm.Inventory.VmRow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A stack, with what its user knows about it. */
final class ManagedStack {
    static final String VM = "proxmox:VirtualMachine";
    static final String CONTAINER = "proxmox:Container";
    static final String IMAGE = "proxmox:Image";
    static final String SEED = "proxmox:CloudInitDisk";
    static final String VOLUME = "proxmox:Volume";

    final String label;
    final EngineStack engine;

    /** The program of the last {@code up} that succeeded. */
    JsonNode accepted;

    /** The resources that the next {@code up} gets as {@code --replace}. */
    final Set<String> replace = new TreeSet<>();

    /** A killed run is repeated with the same program and flags, until it gets through. */
    boolean killed;

    /** A rollback, or a deletion that broke off, has left the cluster other than state says. */
    boolean needsRefresh;

    /** The data that each Volume was first seen with, by its resource's name. */
    final Map<String, String> volumeData = new HashMap<>();

    private int names;

    ManagedStack(String label, EngineStack engine) {
        this.label = label;
        this.engine = engine;
        accepted = engine.program(Map.of()).program().deepCopy();
    }

    /** Both stacks count alike, so that their resources often have the same URN. */
    String newName(String prefix) {
        return prefix + ++names;
    }

    void copyProgramOf(ManagedStack other) {
        engine.program(other.accepted);
        names = other.names;
    }

    JsonNode declaration(String resource) {
        return engine.program().path("resources").path(resource);
    }

    JsonNode properties(String resource) {
        return declaration(resource).path("properties");
    }

    Stream<String> declared(String... types) {
        return engine.program()
                .path("resources")
                .propertyStream()
                .filter(entry ->
                        List.of(types).contains(entry.getValue().path("type").asText()))
                .map(Map.Entry::getKey);
    }

    Stream<String> guests() {
        return declared(VM, CONTAINER);
    }

    /** A VM's {@code name}, or a container's {@code hostname} without its domain. It outlasts a rename of the resource. */
    String declaredName(String resource) {
        JsonNode properties = properties(resource);
        return withoutDomain(
                properties.path("name").asText(properties.path("hostname").asText()));
    }

    static String nameOf(VmRow guest) {
        return withoutDomain(guest.config().getOrDefault(guest.kind() == GuestKind.VM ? "name" : "hostname", ""));
    }

    private static String withoutDomain(String name) {
        return name.replaceFirst("\\..*", "");
    }

    Optional<String> resourceOf(VmRow vm) {
        return guests().filter(resource -> declaredName(resource).equals(nameOf(vm)))
                .findFirst();
    }

    /** A resource's state, also while a rename has yet to reach it. */
    Optional<ResourceState> state(String resource) {
        Stream<String> aliases = declaration(resource)
                .at("/options/aliases")
                .valueStream()
                .map(urn -> urn.asText().replaceFirst(".*::", ""));
        return Stream.concat(Stream.of(resource), aliases)
                .flatMap(name -> engine.find(name).stream())
                .findFirst();
    }

    /** The engine deletes what a renamed resource had under its old name. */
    String presentName(String resource) {
        return engine.program()
                .path("resources")
                .propertyStream()
                .filter(entry -> entry.getValue()
                        .at("/options/aliases")
                        .valueStream()
                        .anyMatch(urn -> urn.asText().endsWith("::" + resource)))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(resource);
    }

    /** Whether state has this VM as the resource, and not as one that waits to be deleted. */
    boolean isCurrent(VmRow vm) {
        return resourceOf(vm)
                .flatMap(this::state)
                .filter(state -> Values.reveal(state.outputs()).path("vmId").asInt() == vm.id())
                .isPresent();
    }

    /** Whether the program, as it is now, lets the next run destroy this VM. */
    boolean givesUp(VmRow vm) {
        if (!isCurrent(vm)) {
            return true;
        }
        String resource = resourceOf(vm).orElseThrow();
        JsonNode properties = properties(resource);
        return replace.contains(resource)
                || properties.path("vmId").asInt(vm.id()) != vm.id()
                || (declaration(resource).path("options").has("replaceOnChanges")
                        && !properties
                                .path("tags")
                                .equals(state(resource).orElseThrow().inputs().path("tags")));
    }
}
