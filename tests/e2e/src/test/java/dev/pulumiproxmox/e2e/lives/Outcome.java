package dev.pulumiproxmox.e2e.lives;

import static dev.pulumiproxmox.e2e.lives.BrokenRule.require;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.storage.Volume;
import dev.pulumiproxmox.simulator.vm.Inventory;
import dev.pulumiproxmox.simulator.vm.Inventory.VmRow;
import dev.pulumiproxmox.simulator.vm.Inventory.VolumeRow;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Holds the cluster to what a stack declares. */
record Outcome(Simulator simulator, Watcher watcher, ManagedStack stack) {
    /** What must hold after any run of any stack, however it ended. */
    void requireDeclaredFiles(Inventory cluster) {
        stack.declared(ManagedStack.IMAGE, ManagedStack.SEED)
                .filter(resource -> !stack.needsRefresh)
                .flatMap(resource -> stack.state(resource).stream())
                .map(state -> Values.reveal(state.outputs()))
                .forEach(outputs -> outputs.path("nodes")
                        .forEach(node -> require(
                                cluster.volumes().stream()
                                        .anyMatch(row -> row.node().equals(node.asText())
                                                && row.volume()
                                                        .id()
                                                        .equals(outputs.path("fileId")
                                                                .asText())),
                                "a declared file is gone",
                                outputs.path("fileId") + " on " + node)));
    }

    /** @param dataDisks the data that each VM, by its UUID, was first seen with in {@code scsi1} */
    void requireAsDeclared(Map<String, String> dataDisks) {
        List<VmRow> vms = watcher.vmsOf(stack);
        List<String> found =
                vms.stream().map(vm -> vm.config().get("name")).sorted().toList();
        List<String> declared = stack.declared(ManagedStack.VM)
                .map(vm -> stack.properties(vm).path("name").asText())
                .sorted()
                .toList();
        require(found.equals(declared), "there is not exactly one of each VM", found + " for " + declared);
        for (VmRow vm : vms) {
            require(stack.isCurrent(vm), "state names another VM", vm.id());
            requireAsDeclared(vm, stack.properties(stack.resourceOf(vm).orElseThrow()), dataDisks);
        }
        stack.declared(ManagedStack.VOLUME).forEach(this::requireVolume);
        stack.declared(ManagedStack.IMAGE)
                .forEach(image -> Life.NODES.forEach(node -> require(
                        Arrays.equals(
                                simulator.volumeBytes(node, stack.engine.text(image + ".fileId")),
                                Sources.declaredBy(stack.properties(image))),
                        "an image has other content",
                        image)));
    }

    private void requireVolume(String resource) {
        String id = stack.engine.text(resource + ".volumeId");
        Volume volume = watcher.look().volumes().stream()
                .map(VolumeRow::volume)
                .filter(found -> found.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new BrokenRule("a declared Volume is gone", id));
        require(
                volume.size() >= stack.properties(resource).path("size").asLong() * Watcher.GIBIBYTE,
                "a Volume is too small",
                resource);
        require(
                volume.dataId().equals(stack.volumeData.computeIfAbsent(resource, name -> volume.dataId())),
                "a Volume has other data",
                resource);
    }

    private void requireAsDeclared(VmRow vm, JsonNode declared, Map<String, String> dataDisks) {
        require(
                declared.path("started").asBoolean(vm.running()) == vm.running(),
                "a VM is not powered as declared",
                vm.id());
        require(declared.path("vmId").asInt(vm.id()) == vm.id(), "a VM has another id", vm.id());
        Stream.of("/disks/scsi2/volume", "/disks/scsi3/volume", "/cdroms/ide0/fileId", "/cloudInit/fileId")
                .map(declared::at)
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .map(file -> file.startsWith("${") ? stack.engine.text(file.substring(2, file.length() - 1)) : file)
                .forEach(file -> require(
                        vm.uses().stream()
                                .anyMatch(use -> !use.section().startsWith("snapshot")
                                        && use.drive().file().equals(file)),
                        "a VM lacks a declared volume",
                        file + " in VM " + vm.id()));
        if (declared.path("disks").has("scsi1")) {
            String data = vm.uses().stream()
                    .filter(use -> !use.section().startsWith("snapshot")
                            && use.drive().slot().equals("scsi1"))
                    .flatMap(use -> use.volume().stream())
                    .map(Volume::dataId)
                    .reduce((current, pending) -> pending)
                    .orElse("none");
            require(
                    data.equals(dataDisks.computeIfAbsent(Watcher.uuid(vm), uuid -> data)),
                    "a data disk came back as another",
                    vm.id());
        }
    }
}
