package dev.pulumiproxmox.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.ApiClient;
import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A simulated cluster with a VM template and an OS template, and a count of what is asked of it. */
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
        simulator.putFile("pve1", Job.OS_TEMPLATE, new byte[] {1});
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

    /** Each tool must have done the whole job, or their figures cannot be compared. */
    void verify(Job.Guest kind, int count) {
        ApiClient admin = simulator.admin();
        String path = kind == Job.Guest.CONTAINER ? "/nodes/pve1/lxc" : "/nodes/pve1/qemu";
        List<JsonNode> guests = admin.get(path)
                .valueStream()
                .filter(guest -> guest.path("vmid").asInt() != Job.TEMPLATE)
                .toList();
        List<JsonNode> wrong = guests.stream()
                .filter(guest -> !guest.path("status").asText().equals("running")
                        || guest.path("cpus").asInt() != 2
                        || guest.path("maxdisk").asLong() != 20L << 30)
                .toList();
        if (guests.size() != count || !wrong.isEmpty()) {
            throw new IllegalStateException("The job asks for " + count + " guests. There are " + guests.size()
                    + ", and these are not as asked: " + wrong);
        }
        String expected =
                switch (kind) {
                    case VM -> "\"ciuser\":\"debian\"";
                    case VM_WITH_SEED -> "serial=pulumiseed";
                    case CONTAINER -> "ip=dhcp";
                };
        for (JsonNode guest : guests.subList(0, Math.min(count, 3))) {
            String config = admin.get(path + "/" + guest.path("vmid").asInt() + "/config")
                    .toString();
            if (!config.contains(expected)) {
                throw new IllegalStateException("A guest lacks " + expected + " in " + config);
            }
        }
    }

    @Override
    public void close() {
        simulator.close();
    }
}
