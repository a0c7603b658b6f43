package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.harness.Values;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The program that an import prints is accepted, and changes nothing, whatever the VM holds. */
class PrintedProgramTest extends VmTest {
    @BeforeEach
    void makeAnAwkwardVm() {
        pve.vm(ID, "description", "cost $${x} and $$", "name", "0x10", "tags", "null;web", "machine", "q35");
        simulator
                .root()
                .post(
                        pve.path(ID) + "/config",
                        "scsi1",
                        "local-lvm:1,wwn=0x5000c500a1b2c3d4,serial=1_000",
                        "scsi2",
                        "local-lvm:1,serial=007",
                        "hostpci0",
                        "0000:01:00.0,vendor-id=0x10de,device-id=0x1c82",
                        "usb3",
                        "host=1-2,usb3=1");
    }

    @Test
    void leavesUndeclaredWhatWouldNotComeBackTheSame() {
        assertThat(stack.importResource("vm", "VirtualMachine", "100").errors()).isEmpty();

        JsonNode inputs = stack.state("vm").inputs();
        assertThat(inputs.toString()).doesNotContain("0x", "$$", "null", "1_000");
        assertThat(inputs.at("/usbDevices/usb3")).isEqualTo(Values.yaml("host: '1-2'"));
        assertThat(inputs.at("/disks/scsi2/serial").asText()).isEqualTo("007");
        assertThat(inputs.at("/pciDevices/hostpci0/host").asText()).isEqualTo("0000:01:00.0");
        stack.assertSettled();
        assertNoWrite();
    }

    @Test
    @Tag("cli")
    void theRealCliAcceptsItsOwnPrint() {
        pve.vm(
                101,
                "description",
                "  ${a} %{b} $c \\n \"d\"\n\n# é: 'e'\n\tf",
                "name",
                "2026-01-31",
                "tags",
                "007;1.5;no;1.2.3");
        Stack cli = cli();
        assertThat(cli.importResource("vm", "VirtualMachine", "100").errors()).isEmpty();
        assertThat(cli.importResource("other", "VirtualMachine", "101").errors())
                .isEmpty();

        Run preview = cli.preview();
        assertThat(preview.changes()).isEmpty();
        assertThat(preview.warnings()).isEmpty();
        assertThat(cli.state("other").inputs().fieldNames()).toIterable().contains("description", "name", "tags");
    }
}
