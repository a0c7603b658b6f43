package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.core.Release;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Edits and destroys that could lose data are refused, or leave alone what is not the program's. */
class DataLossGuardsTest extends VmTest {
    @ParameterizedTest
    @ValueSource(strings = {"refresh", "up", "destroy"})
    void leavesAnotherVmOnOurIdAlone(String operation) {
        create(PLAIN + "started: false");
        pve.delete(pve.path(ID));
        pve.power(pve.vm(ID, "name", "vm"), "start");

        Run run = stack.set("vm.cpu.cores", 2).run(operation);

        assertNoWrite();
        assertThat(pve.status(ID)).isEqualTo("running");
        if (operation.equals("up")) {
            assertThat(run.errors()).contains("VM 100 is not the machine that this resource made", "--refresh");
            assertThat(stack.failingUp("--skip-preview").errors()).isEqualTo(run.errors());
            assertNoWrite();
        } else {
            assertThat(run.changes()).containsExactly("delete vm");
            assertThat(stack.resources()).isEmpty();
        }
    }

    @ParameterizedTest(name = "with a preview: {0}")
    @ValueSource(booleans = {true, false})
    void refusesASmallerDiskBeforeAnyWrite(boolean preview) {
        String[] flags = preview ? new String[0] : new String[] {"--skip-preview"};
        pve.template(9000);
        create("disks: {scsi0: {size: 32G}}");

        Run shrink =
                stack.set("vm.disks.scsi0.size", "16G").set("vm.onBoot", true).failingUp(flags);
        Run clone = declare("disks: {scsi0: {size: 32G}}")
                .resource("clone", "VirtualMachine", "{cloneFrom: {vmId: 9000}, disks: {scsi0: {size: 8G}}}")
                .failingUp(flags);

        assertThat(shrink.errors()).contains("disks.scsi0.size: Proxmox cannot shrink scsi0 from 32G to 16G");
        assertThat(clone.errors()).contains("disks.scsi0.size: Proxmox cannot shrink scsi0 from 10G to 8G");
        assertNoWrite();
        stack.remove("clone").assertSettled();
    }

    @Test
    void stopsByForceAVmThatIgnoresShutdown() {
        useCluster(cluster().clockSpeed(200));
        simulator.guests().vm(ID).ignoresShutdown();
        create(PLAIN);

        stack.destroy();

        assertThat(pve.vmIds()).isEmpty();
        assertThat(allVolumes()).isEmpty();
    }

    @Test
    void waitsForHaAndRemovesItsEntry() {
        useCluster(cluster().clockSpeed(10).haDelay(Duration.ofSeconds(10)));
        create("disks: {scsi0: {storage: shared, size: 1G}}");
        pve.post("/cluster/ha/resources", "sid", "vm:100");

        stack.destroy();

        assertThat(pve.vmIds()).isEmpty();
        assertThat(pve.get("/cluster/ha/resources")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"PVE_8, OK", "PVE_9, WARNINGS: 1"})
    void warnsOfADiskThatProxmoxCouldNotRemove(Release release, String exitStatus) {
        useCluster(cluster().release(release));
        declare("{node: pve1, vmId: 100, started: false, disks: {scsi0: {storage: local-lvm, size: 1G}}}")
                .up();
        simulator.faults().storageLockTimeout("local-lvm");

        assertThat(stack.destroy().warnings()).contains("Could not remove disk 'local-lvm:vm-100-disk-0'");
        Simulator.TaskRecord last = simulator.tasks().get(simulator.tasks().size() - 1);
        assertThat(last.exitStatus()).contains(exitStatus);
    }

    @Test
    void refusesToDestroyAProtectedVmBeforeStoppingIt() {
        create(PLAIN + "protection: true");

        assertThat(stack.run("destroy").errors()).contains("VM 100 is protected");

        assertNoWrite();
        assertThat(pve.status(ID)).isEqualTo("running");
        stack.assertSettled();
    }

    @Test
    void removesADiskOfAProtectedVmOnlyWithItsProtection() {
        create(PLAIN + "protection: true");

        assertThat(stack.remove("vm.disks").failingPreview().errors()).contains("disks.scsi0: VM 100 is protected");
        stack.set("vm.protection", false).set("vm.started", false).up();

        assertThat(config()).containsKey("unused0").doesNotContainKey("scsi0");
    }

    @Test
    void neverTouchesAnotherVmsVolume() {
        pve.vm(9999, "scsi0", "shared:1");
        String foreign = "shared:9999/vm-9999-disk-0.raw";
        create("{started: false, disks: {scsi0: {size: 1G}, scsi1: {volume: '" + foreign + "'}}}");

        assertThat(stack.set("vm.template", true).failingPreview().errors())
                .contains(foreign + " does not belong to this VM");
        stack.remove("vm.template").set("vm.disks.scsi1", Map.of("storage", "local-lvm", "size", "2G"));
        assertThat(stack.failingPreview().errors()).contains("it is never moved", "it is never grown");
        stack.destroy();

        assertThat(allVolumes()).isNotEmpty().allMatch(volume -> volume.endsWith(foreign));
    }

    @Test
    void refusesAllBadValuesAtOnce() {
        declare(
                        """
                vmId: 5
                cpu: {cores: 0, type: "host,hidden=1"}
                memory: {sizeMb: -1}
                tags: ["a;b"]
                disks:
                  scsi31: {size: 1G}
                  scsi0: {size: -4G, serial: "x,cache=unsafe", storage: "local-lvm:1,ro=1"}
                  virtio0: {size: 1G, ssd: true}
                cdroms: {ide2: {fileId: "local:iso/a.iso,media=disk"}}
                networks: {net0: {bridge: "vmbr0\\nargs: -S", mac: nonsense, trunks: ["1,tag=2"]}}
                """)
                .set("vm.name", "n".repeat(10_000));

        String errors = stack.failingPreview().errors();

        assertThat(errors.lines().map(line -> line.substring(0, line.indexOf(": "))))
                .containsOnly(
                        "vmId",
                        "name",
                        "cpu.cores",
                        "cpu.type",
                        "memory.sizeMb",
                        "tags[0]",
                        "disks.scsi31",
                        "disks.scsi0.size",
                        "disks.scsi0.serial",
                        "disks.scsi0.storage",
                        "disks.virtio0.ssd",
                        "cdroms.ide2.fileId",
                        "networks.net0.bridge",
                        "networks.net0.mac",
                        "networks.net0.trunks[0]");
        assertThat(errors).hasSizeLessThan(4000);
        assertThat(simulator.requests().all()).isEmpty();
    }
}
