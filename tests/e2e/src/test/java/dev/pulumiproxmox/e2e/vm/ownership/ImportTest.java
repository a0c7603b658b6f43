package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.harness.Values;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportTest extends VmTest {
    private static final String HARDWARE =
            """
            bios: ovmf
            memory: {sizeMb: 2048}
            efiDisk: {storage: shared, type: 4m}
            disks: {scsi0: {storage: shared, size: 10G}}
            networks: {net0: {bridge: vmbr0}}
            """;

    @BeforeEach
    void cloneByHand() {
        pve.template(
                9000,
                "scsi0",
                "shared:10",
                "bios",
                "ovmf",
                "efidisk0",
                "shared:1,efitype=4m",
                "ide2",
                "shared:cloudinit",
                "cipassword",
                "hunter2",
                "sockets",
                1,
                "tags",
                "web");
        pve.post(pve.path(9000) + "/clone", "newid", ID, "name", "by-hand", "full", 1, "target", "pve2");
        pve.power(ID, "start");
    }

    @ParameterizedTest
    @ValueSource(strings = {"100", "pve2/100", "pve2/qemu/100", "pve1/100"})
    void importsWhatAPersonWouldWrite(String id) {
        assertThat(stack.importResource("vm", "VirtualMachine", id).errors()).isEmpty();

        assertThat(stack.state("vm").id()).isEqualTo("100");
        assertThat(stack.state("vm").inputs())
                .isEqualTo(
                        Values.yaml(
                                """
                __imported: true
                node: pve2
                vmId: 100
                name: by-hand
                tags: [web]
                osType: l26
                bios: ovmf
                scsiController: virtio-scsi-single
                memory: {sizeMb: 2048}
                efiDisk: {storage: shared, type: 4m}
                disks: {scsi0: {storage: shared, size: 10G}}
                networks: {net0: {bridge: vmbr0, model: virtio}}
                """));
        stack.assertSettled();
        assertNoWrite();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {HARDWARE + "cloneFrom: {vmId: 9000}", "disks: {scsi0: {fileId: 'shared:import/a.qcow2'}}", ""})
    void acceptsAProgramThatDeclaresLessOrNamesASource(String program) {
        Map<String, String> before = config();
        stack.importResource("vm", "VirtualMachine", "100");

        declare(program).assertSettled();
        stack.up();
        stack.assertSettled();
        assertNoWrite();

        assertThat(stack.set("vm.memory.sizeMb", 4096).up().op("vm")).isEqualTo("update");
        before.put("memory", "4096");
        assertThat(config()).isEqualTo(before);
    }

    @Test
    void importsByOption() {
        Run run = declare(HARDWARE + "cloneFrom: {vmId: 9000}")
                .option("vm", "import", "pve2/100")
                .up();

        assertThat(run.changes()).containsExactly("import vm");
        assertNoWrite();
        stack.option("vm", "import", null).assertSettled();
    }

    @Test
    void aProgramThatImportsLessOwnsNoMoreAndGetsNoWarning() {
        declare("name: by-hand").option("vm", "import", "100");
        assertThat(stack.preview().warnings()).isEmpty();
        assertThat(stack.up().warnings()).isEmpty();
        assertThat(stack.preview().warnings()).isEmpty();

        pve.configure(ID, "memory", 8192);
        assertThat(stack.up("--refresh").warnings()).isEmpty();
        assertNoWrite();
    }

    @Test
    void aDeviceThatLeavesThePrintedProgramStillGetsAWarning() {
        stack.importResource("vm", "VirtualMachine", "100");
        stack.up();

        assertThat(stack.remove("vm.networks").preview().warnings()).contains("list it in removeDevices");
    }

    @Test
    @Tag("cli")
    void theRealCliImportsByOptionAndAcceptsLessWithASource() {
        Map<String, String> before = config();
        Stack cli = cli().resource("vm", "VirtualMachine", HARDWARE).option("vm", "import", "pve2/100");

        assertThat(cli.up().changes()).containsExactly("import vm");
        assertThat(cli.preview().changes()).isEmpty();
        assertNoWrite();

        cli.resource("vm", "VirtualMachine", "{cloneFrom: {vmId: 9000}, memory: {sizeMb: 2048}}")
                .up();

        cli.assertSettled();
        assertNoWrite();
        assertThat(cli.state("vm").id()).isEqualTo("100");
        assertThat(config()).isEqualTo(before);
    }

    @Test
    void explainsAnIdThatIsWrong() {
        assertThat(stack.importResource("vm", "VirtualMachine", "by-hand").errors())
                .contains("pve1/qemu/100");
        assertThat(stack.importResource("vm", "VirtualMachine", "555").errors()).contains("does not exist");
    }
}
