package dev.pulumiproxmox.e2e.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import dev.pulumiproxmox.simulator.fault.RequestFault;
import dev.pulumiproxmox.simulator.vm.Inventory.VolumeRow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One case of the sweep, on a cluster of its own. */
final class SweepCase extends ClusterTest implements AutoCloseable {
    private static final int VM = 100;
    private static final String OS_TEMPLATE = "shared:vztmpl/debian.tar.zst";

    enum Fault {
        LOST_REPLY,
        ERROR_BEFORE,
        ERROR_AFTER,
        KILL
    }

    private final Job job;
    private final List<LoggedRequest> counted = new ArrayList<>();
    private final Map<String, String> dataBefore;

    /** The task that the failing request starts is still running when the provider, or the next run, looks again. */
    private final AtomicBoolean nextTaskIsSlow = new AtomicBoolean();

    private volatile boolean failedAfterSaving;

    SweepCase(Job job) {
        this.job = job;
        useCluster(cluster()
                .withoutTls()
                .nodes("pve1", "pve2")
                .taskTime(type -> Duration.ofMillis(nextTaskIsSlow.getAndSet(false) ? 400 : 0)));
        simulator
                .admin()
                .upload(
                        "pve1",
                        "shared",
                        "import",
                        "base.raw",
                        "a system".repeat(128).getBytes(UTF_8));
        pve.post("/pools", "poolid", "lab");
        pve.template(9000, "scsi0", "local-lvm:0,import-from=shared:import/base.raw", "ide2", "local-lvm:cloudinit");
        if (job.isOfContainer()) {
            simulator.putFile("pve1", OS_TEMPLATE, "a root".getBytes(UTF_8));
            pve.post(
                    "/nodes/pve1/lxc",
                    "vmid",
                    9001,
                    "ostemplate",
                    OS_TEMPLATE,
                    "rootfs",
                    "local-lvm:2",
                    "net0",
                    "name=eth0,bridge=vmbr0,ip=dhcp");
            pve.post(pve.path(9001) + "/template");
        }
        stack.resource("vm", job.isOfContainer() ? "Container" : "VirtualMachine", job.properties);
        if (job.properties.equals(Job.WITH_VOLUME)) {
            // The dependency keeps the requests in one order.
            Stream.of("data", "spare")
                    .forEach(name -> stack.resource(name, "Volume", "{storage: local-lvm, node: pve1, size: 1G}"));
            stack.option("spare", "dependsOn", List.of("${data}"));
        }
        if (!job.isCreate()) {
            stack.up("--skip-preview");
        }
        dataBefore = data();
        job.edit.accept(stack);
    }

    /** Runs the job with no fault, and returns its requests. */
    List<LoggedRequest> runWithoutFault() {
        // No request is number 0, so this fault only counts them.
        simulator.faults().on(nthRequest(0)).loseReply();
        stack.up("--skip-preview");
        return List.copyOf(counted);
    }

    /** Runs the job with a fault at its nth request. */
    void runWithFault(int nth, Fault fault) {
        if (fault == Fault.KILL) {
            assertThat(upKilledAfter(stack, 1, nthRequest(nth))).as("killed").isTrue();
            return;
        }
        RequestFault armed = simulator.faults().on(nthRequest(nth));
        switch (fault) {
            case LOST_REPLY -> armed.loseReply();
            case ERROR_BEFORE -> armed.answer(500);
            default -> armed.answerAfterWork(500);
        }
        Run run = stack.run("up", "--skip-preview");
        assertThat(armed.fired()).as("faults that fired").isOne();
        assertThat(run.succeeded() || fault != Fault.LOST_REPLY)
                .as("the run outlives a lost reply: %s", run.errors())
                .isTrue();
        assertThat(run.errors()).doesNotContain("Exception");
        if (pve.vmIds().contains(VM)) {
            assertThat(stack.find("vm")).as("the VM in state").isPresent();
        }
    }

    void killBeforeSaving() {
        upKilledBeforeSaving(stack, "vm");
    }

    void runAgain(boolean refreshFirst) {
        if (refreshFirst) {
            stack.up("--refresh", "--skip-preview");
        } else {
            stack.up();
        }
        assertThat(stack.preview().changes()).as("the preview").isEmpty();
        assertThat(stack.preview("--refresh").changes())
                .as("the preview after a refresh")
                .isEmpty();
        if (failedAfterSaving) {
            // Only the marker's removal was left. It is no diff, and the next write takes it off.
            stack.set("vm.onBoot", true).up("--skip-preview");
            stack.remove("vm.onBoot").up("--skip-preview");
        }
        Map<String, String> kept = data();
        dataBefore.forEach((slot, data) -> assertThat(kept.getOrDefault(slot, data))
                .as("the data in %s", slot)
                .isEqualTo(data));
    }

    /** All that the cluster holds, less what differs from one run to the next by chance. */
    List<String> outcome() {
        // What the broken run began goes on by itself: a slow task, or the restart that follows a reboot.
        simulator.skip(Duration.ofSeconds(1));
        List<String> facts = new ArrayList<>(allVolumes());
        simulator.inventory().volumes().stream()
                .map(VolumeRow::volume)
                .filter(volume ->
                        volume.id().contains("-pulumi-") && volume.name().isImage())
                .forEach(volume -> facts.add(volume.id() + " has " + volume.size()));
        for (int id : pve.vmIds()) {
            String pool = pve.get("/pools/lab")
                    .path("members")
                    .findValuesAsText("vmid")
                    .toString();
            facts.add("%d is %s on %s; lab has %s".formatted(id, pve.status(id), pve.node(id), pool));
            pve.get(pve.path(id) + "/pending").forEach(entry -> facts.add(id + " " + entry));
            Map<String, String> config = pve.config(id);
            if (config.containsKey("rootfs")) {
                facts.add(id + " has " + simulator.origin(id));
            }
            String disk = config.getOrDefault("rootfs", config.get("scsi0")).replaceFirst(",.*", "");
            facts.add(id + " boots " + Arrays.hashCode(simulator.volumeBytes(pve.node(id), disk)));
        }
        return facts.stream()
                .map(fact -> fact.replaceAll(
                        "disk-\\d|[0-9a-f-]{36,40}|(?<=data-|spare-)[0-9a-f]{8}|[0-9a-f]{10,}|BC:24:11[:0-9A-F]+", "*"))
                .sorted()
                .toList();
    }

    private Map<String, String> data() {
        Map<String, String> data = new TreeMap<>();
        if (pve.vmIds().contains(VM)) {
            Map<String, String> config = pve.config(VM);
            Stream.of("scsi0", "scsi1", "rootfs", "mp0")
                    .filter(slot ->
                            config.containsKey(slot) && !config.get(slot).contains("seed"))
                    .forEach(slot -> data.put(slot, simulator.dataId(VM, slot)));
        }
        return data;
    }

    /** How often a task or a status is polled is a matter of timing, so only the first poll counts. */
    private Predicate<LoggedRequest> nthRequest(int nth) {
        return request -> {
            synchronized (counted) {
                boolean pollsAgain = request.path().endsWith("/status/current")
                        && !counted.isEmpty()
                        && counted.get(counted.size() - 1).path().equals(request.path());
                if (pollsAgain
                        || (request.path().contains("/tasks/")
                                && counted.stream()
                                        .anyMatch(earlier -> earlier.path().equals(request.path())))) {
                    return false;
                }
                counted.add(request);
                if (counted.size() == nth) {
                    failedAfterSaving = job.isCreate() && stack.find("vm").isPresent();
                    nextTaskIsSlow.set(request.isWrite());
                }
                return counted.size() == nth;
            }
        };
    }

    @Override
    public void close() {
        simulator.close();
    }
}
