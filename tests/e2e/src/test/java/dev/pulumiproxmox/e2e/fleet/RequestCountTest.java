package dev.pulumiproxmox.e2e.fleet;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a fleet costs the cluster. Times are for the benchmark. */
@Tag("long")
class RequestCountTest extends ClusterTest {
    private static final String CLONE =
            """
            cloneFrom: { vmId: 9000 }
            cpu: { cores: 2 }
            disks: { scsi0: { size: 20G } }
            cloudInit: { user: debian, sshKeys: ["%s"] }
            """
                    .formatted(SSH_KEY);

    @Test
    void aHundredClones() {
        declareClones(100);

        assertAtMost(12 * 100, requestsOf(stack::up), "up, with its preview");
        assertAtMost(0, requestsOf(stack::preview), "a preview with no change");
        assertAtMost(0, requestsOf(stack::up), "up with no change");
        assertAtMost(130, requestsOf(stack::refresh), "a refresh");
        assertThat(pve.vmIds()).hasSize(101);
    }

    @Test
    void eachAgentCostsARefreshOneRequest() {
        int withoutAgents = refreshOfTenClones(false).size();
        List<LoggedRequest> withAgents = refreshOfTenClones(true);

        assertThat(withAgents)
                .filteredOn(request -> request.path().contains("/agent/"))
                .hasSize(10);
        assertAtMost(withoutAgents + 10, withAgents, "a refresh that asks ten agents");
    }

    @Test
    void aDestroyReadsEachGuestOnceInSearchOfHolders() {
        pve.template(9000);
        for (int i = 0; i < 10; i++) {
            stack.resource("vm-" + i, "VirtualMachine", "{node: pve1, cloneFrom: {vmId: 9000}}");
        }
        stack.up();

        // Each VM is read, shut down and deleted, and the gate lists the guests before the delete.
        assertAtMost(4 * 10 + 2 * 11 + 12, requestsOf(stack::destroy), "a destroy");
        assertThat(pve.vmIds()).containsExactly(9000);
    }

    /** Half of them run and ask DHCP for an address, which only the container can tell. */
    @Test
    void aHundredContainers() {
        simulator.putFile("pve1", "shared:vztmpl/debian.tar.zst", new byte[1]);
        for (int i = 0; i < 100; i++) {
            stack.resource(
                            "ct-" + i,
                            "Container",
                            "{fileId: 'shared:vztmpl/debian.tar.zst', networks: {net0: {ipv4: dhcp}}}")
                    .set("ct-" + i + ".started", i % 2 == 0);
        }
        assertAtMost(12 * 100, requestsOf(stack::up), "up, with its preview");
        assertAtMost(0, requestsOf(stack::preview), "a preview with no change");

        Map<Boolean, List<LoggedRequest>> refresh = requestsOf(stack::refresh).stream()
                .collect(Collectors.partitioningBy(request -> request.path().endsWith("/interfaces")));

        assertAtMost(130, refresh.get(false), "a refresh");
        assertAtMost(50, refresh.get(true), "the addresses of a refresh");
        assertThat(pve.vmIds()).hasSize(100);
    }

    private List<LoggedRequest> refreshOfTenClones(boolean agents) {
        useCluster(cluster().nodes("pve1"));
        declareClones(10);
        for (int i = 0; i < 10; i++) {
            stack.set("vm-" + i + ".agent.enabled", agents);
        }
        stack.up();
        return requestsOf(stack::refresh);
    }

    private void declareClones(int count) {
        pve.template(9000);
        for (int i = 0; i < count; i++) {
            stack.resource("vm-" + i, "VirtualMachine", CLONE);
        }
    }

    /** Polls of tasks are left out, since their number depends on how long a task takes. */
    private List<LoggedRequest> requestsOf(Runnable operation) {
        simulator.refreshResources();
        simulator.requests().clear();
        operation.run();
        return simulator.requests().all().stream()
                .filter(request -> !request.path().contains("/tasks/UPID:"))
                .toList();
    }

    private static void assertAtMost(int limit, List<LoggedRequest> requests, String operation) {
        var byEndpoint = requests.stream()
                .collect(groupingBy(
                        request -> request.method() + " "
                                + request.path().replaceAll("\\d+", "N").replaceFirst("/content/.+", "/content/FILE"),
                        counting()));
        assertThat(requests.size())
                .as("requests of %s: %s", operation, byEndpoint)
                .isLessThanOrEqualTo(limit);
    }
}
