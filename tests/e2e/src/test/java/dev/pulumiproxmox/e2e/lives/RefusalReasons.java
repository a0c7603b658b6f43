package dev.pulumiproxmox.e2e.lives;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.simulator.storage.Volume;
import dev.pulumiproxmox.simulator.vm.Inventory;
import dev.pulumiproxmox.simulator.vm.Inventory.VmRow;
import java.util.Optional;
import java.util.stream.Stream;

/** Says whether the rules give a reason for an error of a run that met no fault. Any other error is needless. */
record RefusalReasons(ManagedStack stack, Inventory before, Inventory after) {
    boolean explain(Run.Message error) {
        String text = error.text();
        String resource = stack.presentName(error.resource());
        JsonNode properties = stack.properties(resource);
        boolean hasAddress = properties.path("cloudInit").has("networks")
                || properties.at("/networks/net0/ipv4").asText().contains("/");
        return namesLentVolume(text)
                || (properties.has("vmId")
                        && (text.contains(properties.path("vmId").asText()) || text.contains("a clone of itself"))
                        && isTaken(resource))
                || (text.contains("deleteBeforeReplace")
                        && stack.replace.contains(resource)
                        && (hasAddress || properties.has("vmId") || properties.has("fileName")))
                || (text.matches(".*the same (MAC or )?static address.*")
                        && hasAddress
                        && namesakes(resource).anyMatch(vm -> vm.running() && !stack.isCurrent(vm)))
                || (text.contains("snapshot")
                        && namesakes(resource).anyMatch(vm -> !vm.snapshots().isEmpty()))
                || (text.contains("would be its twin")
                        && stack.replace.contains(resource)
                        && namesakes(resource).anyMatch(vm -> vm.config()
                                .getOrDefault("description", "")
                                .contains("still building")))
                || (text.contains("cannot shrink") && isLargerThanDeclared(text, properties))
                || (text.contains("linked clone") && hasLinkedClones(properties))
                || (text.contains("runs, and must stop to move")
                        && !properties.path("rebootOnChange").asBoolean()
                        && properties.path("started").asBoolean(true)
                        && namesakes(resource).anyMatch(VmRow::running))
                || (text.contains("until the next start")
                        && properties.has("node")
                        && namesakes(resource).anyMatch(VmRow::running));
    }

    /** A volume that the program borrows, or that a VM other than its owner holds. */
    private boolean namesLentVolume(String text) {
        Stream<String> declared = stack.engine.program().findValuesAsText("volume").stream();
        Stream<String> held = vms().flatMap(vm -> vm.uses().stream()
                .flatMap(use -> use.volume().stream())
                .filter(volume -> volume.name().isImage() && volume.name().owner() != vm.id())
                .map(Volume::id));
        return Stream.concat(declared, held)
                .anyMatch(volume -> text.contains(volume.substring(volume.indexOf(':') + 1)));
    }

    /** A run that failed later on has grown the Volume, and the user has gone back to the program before it. */
    private boolean isLargerThanDeclared(String text, JsonNode properties) {
        return properties.has("size")
                && before.volumes().stream()
                        .map(Inventory.VolumeRow::volume)
                        .anyMatch(volume -> text.contains(volume.id())
                                && volume.size() > properties.path("size").asLong() << 30);
    }

    private boolean isTaken(String resource) {
        JsonNode id = stack.properties(resource).path("vmId");
        return vms().anyMatch(vm -> vm.id() == id.asInt()
                        && !(stack.isCurrent(vm) && stack.resourceOf(vm).equals(Optional.of(resource))))
                || stack.guests()
                        .anyMatch(other -> !other.equals(resource)
                                && stack.properties(other).path("vmId").equals(id));
    }

    private boolean hasLinkedClones(JsonNode properties) {
        return !properties.at("/cloneFrom/full").asBoolean(true)
                || vms().flatMap(vm -> vm.uses().stream())
                        .anyMatch(use -> use.drive().file().matches(".*base-.*/vm-.*"));
    }

    private Stream<VmRow> namesakes(String resource) {
        return before.guests().stream().filter(vm -> stack.resourceOf(vm).equals(Optional.of(resource)));
    }

    private Stream<VmRow> vms() {
        return Stream.concat(before.guests().stream(), after.guests().stream());
    }
}
