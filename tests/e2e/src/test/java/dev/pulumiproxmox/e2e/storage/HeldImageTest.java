package dev.pulumiproxmox.e2e.storage;

import static org.assertj.core.api.Assertions.assertThat;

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
}
