package dev.pulumiproxmox.e2e.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/**
 * What an admin does by hand, through the Proxmox API. Parameters are pairs of a name and a value. A call returns the
 * answer's {@code data}, waits for the task that it starts, and fails the test if either fails.
 */
public final class Pve {
    private final HttpClient http;
    private final String endpoint;
    private final String apiToken;

    public Pve(HttpClient http, String endpoint, String apiToken) {
        this.http = http;
        this.endpoint = endpoint.replaceFirst("(/api2/json)?/?$", "");
        this.apiToken = apiToken;
    }

    public JsonNode get(String path, Object... parameters) {
        return send("GET", path, parameters);
    }

    public JsonNode post(String path, Object... parameters) {
        return finish(send("POST", path, parameters));
    }

    public JsonNode put(String path, Object... parameters) {
        return finish(send("PUT", path, parameters));
    }

    public JsonNode delete(String path, Object... parameters) {
        return finish(send("DELETE", path, parameters));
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
        List<Object> parameters = new ArrayList<>();
        all.forEach((name, value) -> Collections.addAll(parameters, name, value));
        post(path, parameters.toArray());
        return vmId;
    }

    /** Makes a VM as {@link #vm} does, and turns it into a template. */
    public int template(int vmId, Object... settings) {
        post(path(vm(vmId, settings)) + "/template");
        return vmId;
    }

    /** The VM's path in the API, on the node where it is now. */
    public String path(int vmId) {
        return "/nodes/" + node(vmId) + "/qemu/" + vmId;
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
        get(path(vmId) + "/config").forEachEntry((key, value) -> config.put(key, value.asText()));
        config.remove("digest");
        return config;
    }

    public void configure(int vmId, Object... settings) {
        post(path(vmId) + "/config", settings);
    }

    public String status(int vmId) {
        return get(path(vmId) + "/status/current").path("status").asText();
    }

    /** @param action start, stop, shutdown or reboot */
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

    private List<JsonNode> vms() {
        return get("/cluster/resources", "type", "vm").valueStream().toList();
    }

    private JsonNode finish(JsonNode data) {
        String upid = data.asText();
        if (upid.startsWith("UPID:")) {
            String path = "/nodes/" + upid.split(":", -1)[1] + "/tasks/" + encode(upid) + "/status";
            JsonNode task = get(path);
            for (; task.path("status").asText().equals("running"); task = get(path)) {
                LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
            }
            assertThat(task.path("exitstatus").asText()).as(upid).matches("OK|WARNINGS.*");
        }
        return data;
    }

    private JsonNode send(String method, String path, Object... parameters) {
        String form = pairs(parameters).entrySet().stream()
                .filter(pair -> pair.getValue() != null)
                .map(pair -> encode(pair.getKey()) + "=" + encode(pair.getValue()))
                .collect(Collectors.joining("&"));
        boolean inBody = method.equals("POST") || method.equals("PUT");
        var request = HttpRequest.newBuilder(
                        URI.create(endpoint + "/api2/json" + path + (inBody || form.isEmpty() ? "" : "?" + form)))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Authorization", "PVEAPIToken=" + apiToken)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .method(method, HttpRequest.BodyPublishers.ofString(inBody ? form : ""));
        try {
            var response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
            assertThat(response.statusCode())
                    .as("%s %s answered %s", method, path, response.body())
                    .isEqualTo(200);
            return Values.json(response.body()).path("data");
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(method + " " + path, e);
        }
    }

    private static Map<Object, Object> pairs(Object... namesAndValues) {
        Map<Object, Object> pairs = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            pairs.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return pairs;
    }

    private static String encode(Object value) {
        return URLEncoder.encode(value instanceof Boolean on ? (on ? "1" : "0") : value.toString(), UTF_8);
    }
}
