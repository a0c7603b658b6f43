package dev.pulumiproxmox.e2e.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An ISO that a guest needs. */
class HeldImageTest extends ImageFixture {
    private static final byte[] ISO = new byte[2048];

    @ParameterizedTest
    @ValueSource(strings = {"ide2", "scsi3"})
    void aCdromThatLeavesARunningVmIsEjectedBeforeItsImageGoes(String slot) {
        image("a.iso", ISO, "")
                .resource(
                        "vm",
                        "VirtualMachine",
                        "{vmId: 120, node: pve1, started: true, cdroms: {" + slot + ": {fileId: '${image.fileId}'}}}")
                .up();
        simulator.guests().vm(120).refusesUnplug();

        stack.remove("vm.cdroms").remove("image").up();

        assertThat(pve.get(pve.path(120) + "/config", "current", true)
                        .path(slot)
                        .asText())
                .startsWith("none");
        assertThat(pve.config(120)).doesNotContainKey(slot);
        assertThat(allVolumes()).isEmpty();
        stack.assertSettled();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "fileName: a.iso"})
    void anImageThatAnOutsideVmHoldsStays(String properties) {
        image("a.iso", ISO, properties).up();
        String file = fileId();
        pve.vm(200, "node", "pve2", "ide2", file + ",media=cdrom");

        assertThat(stack.destroy().warnings()).contains(file + " stays", "VM 200");

        pve.power(200, "start");
    }

    @Test
    void aHeldFileIsNeverOverwritten() {
        image("a.iso", ISO, "fileName: a.iso").up();
        pve.vm(200, "ide2", fileId() + ",media=cdrom");
        stack.set("image.url", mirror.publish("b.iso", new byte[4096]));

        assertThat(stack.failingPreview().errors())
                .contains("fileName: shared:iso/a.iso cannot be overwritten", "VM 200");
        stack.failingUp("--skip-preview");

        assertThat(stored("pve1")).isEqualTo(ISO);
    }

    @Test
    void aNodeThatLeavesTheListKeepsAHeldCopyUntilItIsFree() {
        image("a.iso", ISO, "{storage: local, nodes: [pve1, pve2, pve3]}").up();
        pve.vm(200, "node", "pve2", "ide2", fileId() + ",media=cdrom");

        assertThat(stack.set("image.nodes", List.of("pve1")).up().warnings()).contains("stays on node pve2", "VM 200");
        assertThat(holders()).containsExactly("pve1", "pve2");
        stack.assertSettled();

        pve.configure(200, "delete", "ide2");
        stack.destroy();
        assertThat(holders()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSeedThatASnapshotHoldsGoesInALaterRun(boolean upgraded) {
        stack.resource("seed", "CloudInitDisk", "user: first")
                .resource("vm", "VirtualMachine", "{vmId: 120, node: pve1, cloudInit: {fileId: '${seed.fileId}'}}")
                .up();
        String first = stack.text("seed.fileId");
        String instance = stack.text("seed.instanceId");
        pve.post(pve.path(120) + "/snapshot", "snapname", "before");
        if (upgraded) stack.upgradeProvider();

        assertThat(stack.set("seed.user", "second").up().warnings())
                .contains(first + " stays", "snapshot \"before\" of VM 120");
        assertThat(pve.volumes("pve1", "shared")).containsExactlyInAnyOrder(first, stack.text("seed.fileId"));
        assertThat(stack.text("seed.instanceId")).isEqualTo(instance);
        stack.assertSettled();

        pve.delete(pve.path(120) + "/snapshot/before");
        stack.set("seed.user", "third").up();
        assertThat(pve.volumes("pve1", "shared")).containsExactly(stack.text("seed.fileId"));
    }
}
