package dev.pulumiproxmox.e2e.vm.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pulumiproxmox.e2e.harness.EngineStack;
import dev.pulumiproxmox.e2e.harness.Pve;
import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.cluster.NodeSpec;
import dev.pulumiproxmox.simulator.image.ImageServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The cluster that sequences run on, one after another. Each leaves it as it found it. */
final class SequenceCluster implements AutoCloseable {
    static final List<String> NODES = List.of("pve1", "pve2");
    static final List<String> DISK_STORAGES = List.of("local-lvm", "shared");
    static final int TEMPLATE = 9000;
    static final String IMAGE = "shared:import/linux.qcow2";
    static final int IMAGE_GIBIBYTES = 2;
    static final String OWN_SEED = "shared:iso/own-seed.iso";

    /** It belongs to VM 9999, as the volumes of a CSI driver do. */
    static final String FOREIGN_VOLUME = "shared:9999/vm-9999-disk-0.raw";

    final Simulator simulator;
    final Pve pve;
    final List<String> fixtures;

    SequenceCluster() {
        var builder = Simulator.builder()
                .nodes(NODES.toArray(String[]::new))
                .withoutTls()
                .refusalDelay(Duration.ZERO)
                .resourceCycle(Duration.ZERO)
                .rebootGap(Duration.ZERO);
        NODES.forEach(node -> builder.node(NodeSpec.named(node).withBridges("vmbr0", "vmbr1")));
        simulator = builder.start();
        pve = new Pve(simulator.admin());
        simulator.admin().upload("pve1", "shared", "import", "linux.qcow2", ImageServer.blankQcow2(IMAGE_GIBIBYTES));
        simulator.putFile("pve1", OWN_SEED, "own user-data".getBytes(UTF_8));
        simulator.putFile("pve1", "shared:iso/tools.iso", new byte[2048]);
        NODES.forEach(node -> simulator.putFile(node, "local:iso/install.iso", new byte[2048]));
        Stream.of("red", "blue").forEach(pool -> pve.post("/pools", "poolid", pool));
        Map.of("gpu", "pci", "stick", "usb", "files", "dir", "media", "dir")
                .forEach((name, type) -> pve.mapping(type, name, NODES));
        pve.vm(9999, "scsi0", "shared:1");
        fixtures = volumes();
    }

    EngineStack newStack() {
        return new EngineStack(Map.of(
                "PROXMOX_VE_ENDPOINT", simulator.endpoint(),
                "PROXMOX_VE_API_TOKEN", simulator.apiToken()));
    }

    List<String> volumes() {
        return Stream.concat(
                        pve.volumes("pve1", "shared").stream(),
                        NODES.stream().flatMap(node -> Stream.of("local", "local-lvm")
                                .flatMap(storage -> pve.volumes(node, storage).stream())))
                .toList();
    }

    /** Deletes a file on every node that has it. */
    void deleteFile(String file) {
        String storage = file.substring(0, file.indexOf(':'));
        NODES.stream()
                .filter(node -> pve.volumes(node, storage).contains(file))
                .forEach(node -> pve.delete("/nodes/%s/storage/%s/content/%s".formatted(node, storage, file)));
    }

    /** Destroys a VM by hand. */
    void destroy(int id) {
        String path = simulator.admin().vmPath(id);
        pve.put(path + "/config", "protection", 0);
        pve.post(path + "/status/stop");
        pve.delete(path);
    }

    @Override
    public void close() {
        simulator.close();
    }
}
