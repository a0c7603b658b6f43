package dev.pulumiproxmox.e2e.container;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import org.junit.jupiter.api.Test;

/** The shortest history of each fault that the random lives or the sweep have found. */
class ContainerHistoriesTest extends ContainerFixture {
    @Test
    void aVmAndAContainerTakeEachOthersVolumes() {
        pve.vm(200, "scsi1", "local-lvm:1");
        byHand(201, "mp0", "local-lvm:1,mp=/a");

        declare("{mounts: {mp0: {path: /srv, volume: '" + volumeIn(200, "scsi1") + "'}}}")
                .resource(
                        "vm",
                        "VirtualMachine",
                        "{node: pve1, vmId: 300, disks: {scsi0: {volume: '" + volumeIn(201, "mp0") + "'}}}")
                .up();

        assertThat(simulator.dataId(ID, "mp0")).isEqualTo(simulator.dataId(200, "scsi1"));
        assertThat(simulator.dataId(300, "scsi0")).isEqualTo(simulator.dataId(201, "mp0"));
        stack.assertSettled();
    }

    @Test
    void aRenamedGuestIsNotDestroyedForASuccessorThatIsRefused() {
        create("{networks: {net0: {ipv4: 192.0.2.10/24}}}");
        pve.vm(200);

        Run run = stack.rename("ct", "renamed").set("renamed.vmId", 200).run("up", "--skip-preview");

        assertThat(run.errors()).contains("guest 200 already exists");
        assertNoWrite();
        stack.set("renamed.vmId", 201).up("--skip-preview");
        assertThat(pve.vmIds()).containsExactly(200, 201);
    }
}
