package dev.pulumiproxmox.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.ApiClient;
import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A simulated cluster with a template, and a count of what is asked of it. */
final class BenchmarkCluster implements AutoCloseable {
    private final Simulator simulator;
    private int earlierTasks;

    BenchmarkCluster(Duration latency, Duration taskTime) {
        simulator = Simulator.builder()
                .latency(latency)
                .taskTime(type -> type.matches("qmcreate|qmtemplate") ? Duration.ZERO : taskTime)
                .start();
        ApiClient admin = simulator.admin();
        admin.post(
                "/nodes/pve1/qemu",
                Map.of(
                        "vmid", Job.TEMPLATE,
                        "ostype", "l26",
                        "memory", 512,
                        "scsihw", "virtio-scsi-single",
                        "scsi0", "local-lvm:10",
                        "ide2", "local-lvm:cloudinit",
                        "net0", "virtio,bridge=vmbr0"));
        admin.post(admin.vmPath(Job.TEMPLATE) + "/template");
    }

    String endpoint() {
        return simulator.endpoint();
    }

    String apiToken() {
        return simulator.apiToken();
    }

    String tlsFingerprint() {
        return simulator.tlsFingerprint();
    }

    void startCounting() {
        // A user's next command comes later than the cycle in which Proxmox updates its list of VMs.
        simulator.refreshResources();
        earlierTasks = simulator.tasks().size();
        simulator.requests().clear();
    }

    Step step(Usage usage) {
        List<LoggedRequest> requests = simulator.requests().all();
        Map<String, Integer> byEndpoint = new TreeMap<>();
        requests.forEach(request -> byEndpoint.merge(endpointOf(request), 1, Integer::sum));
        Duration span = requests.isEmpty()
                ? Duration.ZERO
                : Duration.between(
                        requests.get(0).began(),
                        requests.get(requests.size() - 1).ended());
        return new Step(usage, byEndpoint, simulator.tasks().size() - earlierTasks, span.toMillis() / 1e3);
    }

    private static String endpointOf(LoggedRequest request) {
        return request.method() + " "
                + request.path()
                        .replaceAll("UPID:[^/]+", "UPID")
                        .replaceAll("/\\d+", "/ID")
                        .replaceAll("(/content/).+", "$1FILE");
    }

    /** Both tools must have done the whole job, or their figures cannot be compared. */
    void verify(int vms) {
        ApiClient admin = simulator.admin();
        List<JsonNode> clones = admin.get("/nodes/pve1/qemu")
                .valueStream()
                .filter(vm -> vm.path("vmid").asInt() != Job.TEMPLATE)
                .toList();
        List<JsonNode> wrong = clones.stream()
                .filter(vm -> !vm.path("status").asText().equals("running")
                        || vm.path("cpus").asInt() != 2
                        || vm.path("maxdisk").asLong() != 20L << 30)
                .toList();
        if (clones.size() != vms || !wrong.isEmpty()) {
            throw new IllegalStateException("The job asks for " + vms + " VMs. There are " + clones.size()
                    + ", and these are not as asked: " + wrong);
        }
        for (JsonNode clone : clones.subList(0, Math.min(vms, 3))) {
            String config = admin.get(admin.vmPath(clone.path("vmid").asInt()) + "/config")
                    .toString();
            if (!config.contains("\"ciuser\":\"debian\"") && !config.contains(".iso,media=cdrom")) {
                throw new IllegalStateException("A clone has no login from cloud-init: " + config);
            }
        }
    }

    @Override
    public void close() {
        simulator.close();
    }
}
