package dev.pulumiproxmox.e2e.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import dev.pulumiproxmox.e2e.harness.Pve;
import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.image.ImageServer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The files, guests and other objects of a cluster, as the API calls that make them again. A file's bytes are not kept, only its size. */
record ClusterSetUp(String clusterCa, List<File> files, List<Disk> disks, List<Vm> vms, List<Write> writes) {
    private static final String NO_GUEST = "999999999";

    /** The paths of the objects around the guests. */
    private static final String OBJECTS = "/(pools|access|cluster)(/.*)?|/nodes/[^/]+/network(/.*)?|.*/firewall/.*";

    /** A write of the recorded run to one of those objects. They are sent again in order, once the guests exist. */
    record Write(String method, String path, Map<String, String> parameters) {}

    /** A volume of no guest. */
    record Disk(String node, String storage, String name, long kibibytes) {}

    record File(String node, String storage, String content, String name, int size) {}

    /** @param settings those of a create, in which each volume is a request for one of its size */
    record Vm(String node, int vmId, boolean template, boolean running, Map<String, String> settings) {}

    static ClusterSetUp of(Simulator simulator, Pve pve) {
        List<Disk> disks = new ArrayList<>();
        List<File> files = new ArrayList<>();
        for (JsonNode store : pve.get("/cluster/resources", "type", "storage")) {
            String node = store.path("node").asText();
            String storage = store.path("storage").asText();
            if (store.path("shared").asInt() == 0 || node.equals("pve1")) {
                pve.get("/nodes/" + node + "/storage/" + storage + "/content", "vmid", NO_GUEST)
                        .forEach(disk -> disks.add(new Disk(
                                node,
                                storage,
                                disk.path("volid").asText().replaceFirst(".*[:/]", ""),
                                disk.path("size").asLong() / 1024)));
                pve.get("/nodes/" + node + "/storage/" + storage + "/content")
                        .valueStream()
                        .filter(file -> !file.path("content").asText().matches("images|rootdir"))
                        .forEach(file -> files.add(new File(
                                node,
                                storage,
                                file.path("content").asText(),
                                file.path("volid").asText().replaceFirst(".*/", ""),
                                file.path("size").asInt())));
            }
        }
        return new ClusterSetUp(
                simulator.clusterCaFingerprint(),
                files,
                disks,
                pve.vmIds().stream().map(id -> vm(pve, id, files)).toList(),
                simulator.requests().writes().stream()
                        .filter(write -> write.path().matches(OBJECTS) && write.status() == 200)
                        .map(write -> new Write(
                                write.method(),
                                write.path(),
                                Maps.filterKeys(write.params(), key -> !key.equals("digest"))))
                        .toList());
    }

    private static Vm vm(Pve pve, int id, List<File> files) {
        Map<String, String> settings = pve.config(id);
        boolean template = settings.remove("template") != null;
        settings.keySet().removeAll(Set.of("meta", "vmgenid"));
        settings.replaceAll((key, value) -> {
            if (value.contains(NO_GUEST) || !value.matches("[\\w-]+:(\\d+/)?(vm|base)-\\d+-.*")) {
                return value;
            }
            String volume = value.replaceFirst(",.*", "");
            double gib = pve.get("/nodes/" + pve.node(id) + "/storage/" + volume.replaceFirst(":.*", "") + "/content/"
                                    + volume)
                            .path("size")
                            .asDouble()
                    / (1 << 30);
            String request = volume.contains("cloudinit") ? "cloudinit" : new BigDecimal(gib).toPlainString();
            return value.replaceFirst(":[^,]*", ":" + request).replaceFirst(",size=[^,]*", "");
        });
        if (settings.containsKey("rootfs")) {
            files.stream()
                    .filter(file -> file.content.equals("vztmpl"))
                    .findFirst()
                    .ifPresent(file -> settings.put("ostemplate", file.storage + ":vztmpl/" + file.name));
        }
        return new Vm(pve.node(id), id, template, pve.status(id).equals("running"), settings);
    }

    void applyTo(Simulator simulator, Pve pve) {
        // Format 1 knew neither a cluster's id nor volumes of no guest.
        Optional.ofNullable(clusterCa).ifPresent(simulator::setClusterCa);
        for (Disk disk : Objects.requireNonNullElse(disks, List.<Disk>of())) {
            pve.post(
                    "/nodes/" + disk.node + "/storage/" + disk.storage + "/content",
                    "vmid",
                    NO_GUEST,
                    "filename",
                    disk.name,
                    "size",
                    disk.kibibytes);
        }
        for (File file : files) {
            byte[] bytes =
                    Arrays.copyOf(file.name.endsWith(".qcow2") ? ImageServer.blankQcow2(2) : new byte[0], file.size);
            simulator.admin().upload(file.node, file.storage, file.content, file.name, bytes);
        }
        for (Vm vm : vms) {
            Map<String, Object> parameters = new TreeMap<>(vm.settings);
            parameters.put("vmid", vm.vmId);
            pve.post("/nodes/" + vm.node + (vm.settings.containsKey("rootfs") ? "/lxc" : "/qemu"), parameters);
            if (vm.template) {
                pve.post(pve.path(vm.vmId) + "/template");
            } else if (vm.running) {
                pve.power(vm.vmId, "start");
            }
        }
        for (Write write : Objects.requireNonNullElse(writes, List.<Write>of())) {
            switch (write.method) {
                case "POST" -> pve.post(write.path, write.parameters);
                case "PUT" -> pve.put(write.path, write.parameters);
                default -> pve.delete(write.path, write.parameters);
            }
        }
    }
}
