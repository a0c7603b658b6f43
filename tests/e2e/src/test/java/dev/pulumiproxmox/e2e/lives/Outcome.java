package dev.pulumiproxmox.e2e.lives;

import static dev.pulumiproxmox.e2e.lives.BrokenRule.require;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.Pve;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.storage.Volume;
import dev.pulumiproxmox.simulator.vm.Inventory;
import dev.pulumiproxmox.simulator.vm.Inventory.VmRow;
import dev.pulumiproxmox.simulator.vm.Inventory.VolumeRow;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    /** @param dataDisks the data that each VM, by its UUID, was first seen with in {@code scsi1}, and each container in each mount point */
    void requireAsDeclared(Map<String, String> dataDisks) {
        List<VmRow> vms = watcher.vmsOf(stack);
        List<String> found =
                vms.stream().map(vm -> ManagedStack.nameOf(vm)).sorted().toList();
        List<String> declared =
                stack.guests().map(vm -> stack.declaredName(vm)).sorted().toList();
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
        Stream.of(
                        "/disks/scsi2/volume",
                        "/disks/scsi3/volume",
                        "/cdroms/ide0/fileId",
                        "/cloudInit/fileId",
                        "/mounts/mp2/volume")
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
            requireSameData(vm, "scsi1", dataDisks);
        }
        if (vm.kind() == GuestKind.CONTAINER) {
            requireSettings(vm, declared);
            requireMount(vm, "rootfs", declared.path("rootDisk"), dataDisks);
            Stream.of("mp0", "mp1")
                    .filter(declared.path("mounts")::has)
                    .forEach(slot ->
                            requireMount(vm, slot, declared.path("mounts").path(slot), dataDisks));
        }
    }

    /** Each declared value is there, or waits for a restart. */
    private void requireSettings(VmRow container, JsonNode declared) {
        Map<String, String> config = new Pve(simulator.admin()).config(container.id());
        Map.of(
                        "/hostname", "hostname",
                        "/memory/sizeMb", "memory",
                        "/dnsServers/0", "nameserver",
                        "/networks/net0/ipv4", "net0",
                        "/mounts/mp1/path", "mp1")
                .forEach((property, key) -> require(
                        declared.at(property).isMissingNode()
                                || List.of(config.getOrDefault(key, "").split("[,=]", -1))
                                        .contains(declared.at(property).asText()),
                        "a container lacks a declared value",
                        property + " in " + container.id() + ": " + config));
        require(
                declared.path("template").asBoolean() == config.containsKey("template"),
                "a container is not a template as declared",
                container.id());
    }

    private static void requireMount(VmRow container, String slot, JsonNode declared, Map<String, String> dataDisks) {
        Volume volume = volumeIn(container, slot)
                .orElseThrow(() ->
                        new BrokenRule("a container lacks a declared mount point", slot + " in " + container.id()));
        require(
                volume.size() >= declared.path("size").asLong() * Watcher.GIBIBYTE
                        && declared.path("storage").asText(volume.storage()).equals(volume.storage()),
                "a mount point has another size or storage",
                slot + " in " + container.id());
        requireSameData(container, slot, dataDisks);
    }

    private static void requireSameData(VmRow vm, String slot, Map<String, String> dataDisks) {
        String data = volumeIn(vm, slot).map(Volume::dataId).orElse("none");
        require(
                data.equals(dataDisks.computeIfAbsent(Watcher.uuid(vm) + slot, place -> data)),
                "a data disk came back as another",
                slot + " in " + vm.id());
    }

    private static Optional<Volume> volumeIn(VmRow vm, String slot) {
        return vm.uses().stream()
                .filter(use -> !use.section().startsWith("snapshot")
                        && use.drive().slot().equals(slot))
                .flatMap(use -> use.volume().stream())
                .reduce((current, pending) -> pending);
    }
}
