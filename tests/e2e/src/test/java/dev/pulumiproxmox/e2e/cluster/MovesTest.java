package dev.pulumiproxmox.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.simulator.SimulatorBuilder;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Migrations, and VMs that HA manages. */
class MovesTest extends PlainHttpClusterTest {
    private static final String ON_SHARED = "vmId: 160, node: pve1, disks: {scsi0: {storage: shared, size: 8G}}";

    @Override
    protected SimulatorBuilder cluster() {
        return super.cluster().haDelay(Duration.ofMillis(300));
    }

    @ParameterizedTest(name = "refresh: {0}")
    @ValueSource(booleans = {false, true})
    void aVmThatHaMovedIsUpdatedWhereItIs(boolean refresh) {
        vm(ON_SHARED, "cloudInit: {user: ops}").up();
        simulator.haMove(160, "pve3");
        if (refresh) {
            stack.refresh();
            assertThat(stack.preview().changes()).isEmpty();
        }

        Run run = stack.set("vm.memory.sizeMb", 4096).up();

        assertThat(run.changes()).containsExactly("update vm");
        assertThat(pve.node(160)).isEqualTo("pve3").isEqualTo(stack.text("vm.node"));
        assertThat(pve.config(160)).containsEntry("memory", "4096");
        stack.assertSettled();
    }

    @Test
    void aMoveBetweenTheLookAndTheWriteIsFollowed() {
        vm(ON_SHARED).up();
        simulator.faults().on("PUT", ".+/config").before(() -> simulator.haMove(160, "pve2"));
        stack.set("vm.description", "moved").up();
        assertThat(pve.config(160)).containsEntry("description", "moved");

        simulator.faults().on("POST", ".+/shutdown").before(() -> simulator.haMove(160, "pve3"));
        stack.destroy();
        assertThat(guests()).isEmpty();
    }

    @ParameterizedTest(name = "{0}, started: {1}")
    @CsvSource({"cdrom, true", "cdrom, false", "disk, true", "disk, false", "builtin, true"})
    void anEditOfNodeMigratesWithTheDataAndTheSeed(String delivery, boolean started) {
        String storage = delivery.equals("cdrom") ? "local" : "local-lvm";
        vm(
                        "vmId: 161, node: pve1, started: " + started,
                        "disks: {scsi0: {storage: local-lvm, size: 8G}}",
                        "cloudInit: {user: ops, delivery: %s, storage: %s}".formatted(delivery, storage))
                .up();
        String data = simulator.dataId(161, "scsi0");
        String slot = stack.text("vm.cloudInit.slot");
        byte[] seed = simulator.volumeBytes("pve1", volumeIn(161, slot));

        assertThat(stack.set("vm.node", "pve2").up().changes()).containsExactly("update vm");

        assertThat(pve.node(161)).isEqualTo("pve2");
        assertThat(pve.status(161)).isEqualTo(started ? "running" : "stopped");
        assertThat(simulator.dataId(161, "scsi0")).isEqualTo(data);
        assertThat(simulator.volumeBytes("pve2", volumeIn(161, slot))).isEqualTo(seed);
        assertThat(allVolumes()).hasSize(2).allMatch(volume -> volume.startsWith("pve2 "));
        stack.assertSettled();
    }

    @Test
    void aFailedMigrationCanBeGivenUpOrTriedAgain() {
        vm("node: pve1", "disks: {scsi0: {size: 8G}}", "cloudInit: {user: ops, storage: local}")
                .up();
        Map<String, String> before = pve.config(100);
        simulator.faults().task("qmigrate").times(2).fails("no route to host");

        assertThat(stack.set("vm.node", "pve2").failingUp().errors()).contains("no route to host");
        stack.set("vm.node", "pve1").up();
        assertThat(pve.config(100)).isEqualTo(before);

        stack.set("vm.node", "pve2").failingUp();
        stack.up("--refresh");
        assertThat(pve.node(100)).isEqualTo("pve2");
        assertThat(seeds()).singleElement().asString().startsWith("pve2 ");
        stack.assertSettled();
    }

    @Test
    void whatIsAskedOfHaIsAwaited() {
        vm(ON_SHARED, "started: true").up();
        pve.post("/cluster/ha/resources", "sid", "vm:160");

        assertThat(stack.set("vm.node", "pve2").up().progress()).contains("waiting for HA to migrate VM 160");
        assertThat(pve.node(160)).isEqualTo("pve2");
        stack.set("vm.started", false).up();
        assertThat(pve.status(160)).isEqualTo("stopped");
        stack.set("vm.started", true).up();
        assertThat(pve.status(160)).isEqualTo("running");
        stack.assertSettled();

        stack.destroy();
        assertThat(guests()).isEmpty();
        assertThat(pve.get("/cluster/ha/resources")).isEmpty();
    }

    private String volumeIn(int vmId, String slot) {
        return pve.config(vmId).get(slot).replaceFirst(",.*", "");
    }
}
