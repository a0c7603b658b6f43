package dev.pulumiproxmox.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.ApiClient;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * What an admin does by hand, through the Proxmox API. Parameters are names and values in turn. A call waits for the task
 * that it starts, returns the answer's {@code data}, and throws if either fails. It is neither logged nor hit by faults.
 */
public final class Pve {
    private final ApiClient api;

    public Pve(ApiClient api) {
        this.api = api;
    }

    public JsonNode get(String path, Object... parameters) {
        return api.get(path, parameters);
    }

    public JsonNode post(String path, Object... parameters) {
        return api.post(path, parameters);
    }

    public JsonNode put(String path, Object... parameters) {
        return api.put(path, parameters);
    }

    public JsonNode delete(String path, Object... parameters) {
        return api.delete(path, parameters);
    }

    /**
     * Makes a stopped VM on pve1 named {@code vm-ID}, with a 10 GiB scsi0 on local-lvm and net0 on vmbr0. Settings add to
     * that or override it, {@code node} too; a null value leaves a key out.
     */
    public int vm(int vmId, Object... settings) {
        Map<Object, Object> all = pairs(
                "node", "pve1",
                "vmid", vmId,
                "name", "vm-" + vmId,
                "memory", 2048,
                "ostype", "l26",
                "scsihw", "virtio-scsi-single",
                "scsi0", "local-lvm:10",
                "net0", "virtio,bridge=vmbr0");
        all.putAll(pairs(settings));
        String path = "/nodes/" + all.remove("node") + "/qemu";
        all.values().removeIf(Objects::isNull);
        post(path, all);
        return vmId;
    }

    /** Makes a VM as {@link #vm} does, and turns it into a template. */
    public int template(int vmId, Object... settings) {
        post(path(vm(vmId, settings)) + "/template");
        return vmId;
    }

    /** The path of a VM or a container in the API, on the node where it is now. */
    public String path(int vmId) {
        return api.vmPath(vmId);
    }

    public String node(int vmId) {
        return vms().stream()
                .filter(vm -> vm.path("vmid").asInt() == vmId)
                .map(vm -> vm.path("node").asText())
                .findFirst()
                .orElseThrow(() -> new AssertionError("There is no VM " + vmId));
    }

    public List<Integer> vmIds() {
        return vms().stream().map(vm -> vm.path("vmid").asInt()).sorted().toList();
    }

    /** The configuration with pending changes applied, every value as text, less its digest. */
    public Map<String, String> config(int vmId) {
        Map<String, String> config = new TreeMap<>();
        get(path(vmId) + "/pending")
                .valueStream()
                .filter(row -> !row.has("delete"))
                .forEach(row -> config.put(
                        row.path("key").asText(),
                        row.path(row.has("pending") ? "pending" : "value").asText()));
        config.remove("digest");
        return config;
    }

    public void configure(int vmId, Object... settings) {
        post(path(vmId) + "/config", settings);
    }

    public String status(int vmId) {
        return get(path(vmId) + "/status/current").path("status").asText();
    }

    /** The action is start, stop, shutdown or reboot. */
    public void power(int vmId, String action) {
        post(path(vmId) + "/status/" + action);
    }

    /** The ids of the volumes and files on a storage. */
    public List<String> volumes(String node, String storage) {
        return get("/nodes/" + node + "/storage/" + storage + "/content")
                .valueStream()
                .map(volume -> volume.path("volid").asText())
                .sorted()
                .toList();
    }

    /** Makes a resource mapping of the type pci, usb or dir, with a made-up device or directory on each of the nodes. */
    public void mapping(String type, String name, List<String> nodes) {
        String device = Map.of("pci", "id=10de:1b80,path=0000:01:00", "usb", "id=046d:c52b", "dir", "path=/srv")
                .get(type);
        post(
                "/cluster/mapping/" + type,
                "id",
                name,
                "map",
                nodes.stream().map(node -> "node=" + node + "," + device).toList());
    }

    private List<JsonNode> vms() {
        return get("/cluster/resources", "type", "vm").valueStream().toList();
    }

    private static Map<Object, Object> pairs(Object... namesAndValues) {
        Map<Object, Object> pairs = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            pairs.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return pairs;
    }
}
