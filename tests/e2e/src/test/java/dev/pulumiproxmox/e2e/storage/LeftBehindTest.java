package dev.pulumiproxmox.e2e.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.core.Release;
import dev.pulumiproxmox.simulator.fault.RequestFault;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What could stay on a storage after a destroy, with no sign where one would look for it. */
class LeftBehindTest extends ImageFixture {
    @Test
    void destroyWaitsForAnUploadThatTheEndpointIsPassingToAnotherNode() {
        simulator.faults().task("imgcopy").takes(Duration.ofMinutes(10));
        simulator.faults().on("GET", ".+/status").after(stack::cancel);
        image("download", QCOW2, "{storage: local, nodes: [pve2]}").failingUp("--skip-preview");

        RequestFault wait = simulator
                .faults()
                .on("GET", "/nodes/pve1/tasks/.+:imgcopy:.+/status")
                .before(() -> simulator.skip(Duration.ofMinutes(10)));
        stack.destroy();

        assertThat(wait.fired()).isEqualTo(1);
        assertThat(holders()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"PVE_8, OK", "PVE_9, WARNINGS: 1"})
    void aDiskThatProxmoxCouldNotRemoveIsAWarning(Release release, String exitStatus) {
        useCluster(cluster().release(release));
        stack.resource(
                        "vm",
                        "VirtualMachine",
                        "{node: pve1, vmId: 100, started: false, disks: {scsi0: {storage: local-lvm, size: 1G}}}")
                .up();
        simulator.faults().storageLockTimeout("local-lvm");

        assertThat(stack.destroy().warnings()).contains("Could not remove disk 'local-lvm:vm-100-disk-0'");
        Simulator.TaskRecord last = simulator.tasks().get(simulator.tasks().size() - 1);
        assertThat(last.exitStatus()).contains(exitStatus);
    }
}
