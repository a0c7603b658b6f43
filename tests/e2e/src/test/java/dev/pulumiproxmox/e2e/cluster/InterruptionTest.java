package dev.pulumiproxmox.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs that fail, time out or are cancelled half way. */
@Tag("long")
class InterruptionTest extends PlainHttpClusterTest {
    @BeforeEach
    void template() {
        pve.template(9000);
    }

    @Test
    void aTaskWithWarningsSucceedsAndShowsThem() {
        simulator.faults().task("qmstart").warns("no efidisk configured");

        assertThat(vm(CLONE).up().warnings()).contains("start VM 100", "no efidisk configured");
    }

    @ParameterizedTest(name = "refresh: {0}")
    @ValueSource(booleans = {false, true})
    void aVmThatFailsToStartIsKeptAndStartedNextTime(boolean refresh) {
        simulator.faults().task("qmstart").fails("start failed: Cannot allocate memory");

        assertThat(vm(CLONE).failingUp().errors()).contains("Cannot allocate memory");
        assertThat(stack.state("vm").id()).isEqualTo("100");
        if (refresh) {
            stack.refresh();
        }

        assertThat(stack.up().changes()).containsExactly("update vm");
        assertThat(pve.status(100)).isEqualTo("running");
        assertThat(clones()).isOne();
        stack.assertSettled();
    }

    @ParameterizedTest(name = "then {0}")
    @ValueSource(strings = {"up", "refresh", "destroy"})
    void ctrlCDuringACloneKeepsTheVmInState(String next) {
        useCluster(cluster().cloneLeadTime(Duration.ofMillis(300)));
        pve.template(9000, "scsi0", "shared:10");
        simulator.faults().task("qmclone").takes(Duration.ofMillis(400));
        simulator.faults().on("GET", ".+:qmclone:.+").after(stack::cancel);

        Run run = vm(CLONE, "node: pve2", "cpu: {cores: 2}").failingUp("--skip-preview");

        assertThat(run.errors()).contains("Cancelled while waiting for Proxmox to clone VM 9000 to 100");
        assertThat(stack.state("vm").id()).isEqualTo("100");
        assertThat(stack.run(next).errors()).isEmpty();
        if (next.equals("destroy")) {
            assertThat(guests()).isEmpty();
            return;
        }
        stack.up();
        assertThat(guestsByNode()).isEqualTo(Map.of("pve2", 1L));
        assertThat(pve.config(100)).containsEntry("cores", "2").doesNotContainKey("description");
        assertThat(pve.status(100)).isEqualTo("running");
        stack.assertSettled();
    }

    @Test
    void ctrlCLeavesNothingOfAVmThatStillWaitsForItsTurn() {
        simulator.faults().task("qmclone").takes(Duration.ofMillis(600));
        simulator.faults().on("GET", ".+:qmclone:.+").nth(2).after(stack::cancel);
        batch(stack, "web", 4, CLONE + ", node: pve1").config("maxTasksPerNode", 1);

        stack.failingUp("--skip-preview");

        assertThat(stack.resources()).hasSize(1);
        stack.up();
        assertThat(guests()).hasSize(4);
    }

    @Test
    void aCreateThatTimesOutKeepsItsInstallerInTheBootOrder() {
        simulator.admin().upload("pve1", "shared", "iso", "setup.iso", new byte[2048]);
        simulator.faults().task("qmcreate").takes(Duration.ofMillis(2500));
        vm("node: pve1", "disks: {scsi0: {size: 8G}}", "cdroms: {ide2: {fileId: 'shared:iso/setup.iso'}}")
                .option("vm", "customTimeouts", Map.of("create", "2s"));

        assertThat(stack.failingUp().errors()).contains("Timed out after 2s", "create VM 100", "customTimeouts");

        assertThat(stack.up("--refresh").op("vm")).isEqualTo("update");
        assertThat(pve.config(100)).containsEntry("boot", "order=scsi0;ide2");
        stack.assertSettled();
    }

    @Test
    void aMigrationThatTimesOutShowsItsProgressAndIsTakenUp() {
        vm(CLONE, "node: pve1").up();
        simulator.faults().task("qmigrate").takes(Duration.ofMillis(2500));
        stack.set("vm.node", "pve2").option("vm", "customTimeouts", Map.of("update", "2s"));

        assertThat(stack.failingUp().errors()).contains("Timed out after 2s", "migrate VM 100 to node pve2");

        stack.option("vm", "customTimeouts", null).up("--refresh");
        assertThat(pve.node(100)).isEqualTo("pve2");
        assertThat(simulator.requests().matching("POST", ".+/migrate")).hasSize(1);
        stack.assertSettled();
    }

    @Test
    void aLongTaskShowsItsPercentage() {
        simulator.faults().task("qmclone").takes(Duration.ofSeconds(4));

        assertThat(vm(CLONE, "node: pve2", "disks: {scsi0: {size: 20G}}", "cloudInit: {user: ops}")
                        .up()
                        .progress())
                .containsPattern("clone VM 9000 to 100: [0-9.]+ ?% \\(task qmclone on pve1, \\ds\\)")
                .contains(
                        "migrate VM 100 to node pve2",
                        "upload shared:import/",
                        "grow scsi0 of VM 100 to 20G",
                        "start VM 100");
    }

    @Test
    void replaceRebuildsAVmWhoseCreateFailed() {
        simulator.faults().task("qmstart").fails("start failed");
        vm(CLONE).failingUp();

        stack.up("--replace=vm");

        assertThat(guests()).containsExactly(101);
        stack.assertSettled();
    }

    @Test
    void replaceSparesAVmThatItHadToResume() {
        simulator.faults().task("qmclone").takes(Duration.ofMillis(300));
        simulator.faults().on("GET", ".+:qmclone:.+").after(stack::cancel);
        vm(CLONE).failingUp("--skip-preview");

        stack.up("--replace=vm");

        assertThat(guests()).containsExactly(stack.number("vm.vmId"));
        stack.assertSettled();
    }

    @Test
    void replaceOnADeclaredIdNeedsDeleteBeforeReplace() {
        vm(CLONE, "vmId: 120").up();
        String data = simulator.dataId(120, "scsi0");

        assertThat(stack.failingUp("--replace=vm").errors()).contains("VM 120 already exists", "deleteBeforeReplace");
        assertThat(simulator.dataId(120, "scsi0")).isEqualTo(data);
        stack.assertSettled();

        String uuid = stack.text("vm.uuid");
        stack.option("vm", "deleteBeforeReplace", true).up("--replace=vm");
        assertThat(stack.text("vm.uuid")).isNotEqualTo(uuid);
        assertThat(guests()).containsExactly(120);
    }

    @Test
    void anotherResourceOfTheSameNameNeverTakesAMarkedVm() {
        vm(CLONE, "name: web", "node: pve1");
        assertThat(upKilledAfter(stack, 1, LoggedRequest::isWrite)).isTrue();
        stack.remove("vm").resource("other", "VirtualMachine", "{" + CLONE + ", name: web, vmId: 100}");

        assertThat(stack.failingUp().errors()).contains("VM 100 already exists");
        stack.remove("other.vmId").up();

        assertThat(stack.number("other.vmId")).isEqualTo(101);
        assertThat(vm(CLONE, "name: web").up().infos()).contains("Resuming VM 100");
        assertThat(guests()).containsExactly(100, 101);
    }

    @Test
    void aRefreshAfterAKillStillLeadsToTheRemovedSeedsFile() {
        vm(CLONE, "cloudInit: {user: ops}").up();
        stack.remove("vm.cloudInit");
        assertThat(upKilledAfter(stack, 1, LoggedRequest::isWrite)).isTrue();

        stack.up("--refresh");

        assertThat(seeds()).isEmpty();
        stack.assertSettled();
    }

    @Test
    void aMissingBridgeWithoutAPreviewEndsAsPartialState() {
        vm(CLONE, "networks: {net0: {bridge: vmbr9}}");
        assertThat(stack.failingUp("--skip-preview").errors()).contains("vmbr9");

        assertThat(stack.set("vm.networks.net0.bridge", "vmbr0").up().changes()).containsExactly("update vm");
        assertThat(pve.status(100)).isEqualTo("running");
    }
}
