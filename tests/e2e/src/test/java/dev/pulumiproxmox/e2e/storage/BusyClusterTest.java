package dev.pulumiproxmox.e2e.storage;

import static dev.pulumiproxmox.e2e.harness.Stack.secret;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.simulator.fault.RequestFault;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Proxmox drops an upload that the endpoint is slow to pass on to another node. */
class BusyClusterTest extends ImageFixture {
    @Test
    void sharedStorageTakesAnUploadThroughTheEndpointsOwnNode() {
        RequestFault cutOff = simulator.faults().cutOffUploadsForOtherNodes().always();

        image("download", QCOW2, "nodes: [pve3]")
                .resource("vm", "VirtualMachine", "{node: pve2, cloudInit: {user: ops, delivery: cdrom}}")
                .up();

        assertThat(cutOff.fired()).isZero();
        assertThat(stored("pve3")).isEqualTo(QCOW2);
        assertThat(pve.volumes("pve2", "shared")).hasSize(2);
    }

    @Test
    void anUploadToALocalStorageIsRepeated() {
        RequestFault cutOff = simulator.faults().cutOffUploadsForOtherNodes().times(4);

        image("download", QCOW2, "{storage: local, nodes: [pve2]}").up();

        assertThat(cutOff.fired()).isEqualTo(4);
        assertThat(stored("pve2")).isEqualTo(QCOW2);
    }

    @Test
    void aNodeThatIsAnEndpointGetsItsUploadDirectly() {
        RequestFault cutOff = simulator.faults().cutOffUploadsForOtherNodes().always();
        stack.config("fallbackEndpoints", List.of(simulator.endpoint("pve2"), simulator.endpoint("pve3")));

        image("download", QCOW2, "storage: local").up();

        assertThat(cutOff.fired()).isZero();
        assertThat(holders()).isEqualTo(NODES);
        assertThat(simulator.requests().matching("GET", ".+/content"))
                .allMatch(request -> request.node().equals("pve1"));
    }

    @Test
    void aTokenThatMayNotAskFindsTheNodesEndpointByTrying() {
        simulator.faults().cutOffUploadsForOtherNodes().always();
        stack.config("apiToken", secret(simulator.token("files", "/storage", "PVEDatastoreAdmin")));
        stack.config("fallbackEndpoints", List.of(simulator.endpoint("pve2"), simulator.endpoint("pve3")));
        simulator.nodeDown("pve2");

        image("download", QCOW2, "{storage: local, nodes: [pve3]}").up();

        assertThat(stored("pve3")).isEqualTo(QCOW2);
    }

    @Test
    void aVmDoesNotMigrateUntilItsSeedIsOnTheTarget() {
        stack.resource(
                        "vm",
                        "VirtualMachine",
                        "{vmId: 120, node: pve1, started: true, cloudInit: {delivery: cdrom, storage: local}}")
                .up();
        var before = pve.config(120);
        simulator.faults().task("imgcopy").fails("no space left on device");

        assertThat(stack.set("vm.node", "pve2").failingUp().errors()).contains("no space left");
        assertThat(pve.node(120)).isEqualTo("pve1");
        assertThat(pve.config(120)).isEqualTo(before);

        stack.up();
        assertThat(pve.node(120)).isEqualTo("pve2");
        assertThat(holders()).containsExactly("pve2");
    }
}
