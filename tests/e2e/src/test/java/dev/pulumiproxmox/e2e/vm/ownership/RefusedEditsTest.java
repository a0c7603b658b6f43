package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** An edit is refused if it cannot work, and only then. */
class RefusedEditsTest extends VmTest {
    @Test
    void refusesToLeaveAUsbDeviceWithoutASource() {
        create("usbDevices: {usb0: {host: spice}}");

        assertThat(stack.remove("vm.usbDevices.usb0.host").failingPreview().errors())
                .contains("usbDevices.usb0: nothing says which device to pass through");
    }

    @Test
    void saysThatAnIgnoredSizeKeepsALostDiskFromComingBack() {
        stack.resource("vm", "VirtualMachine", "{started: false, disks: {scsi0: {size: 10G}}}")
                .option("vm", "ignoreChanges", List.of("disks.scsi0.size"))
                .up();
        pve.configure(stack.number("vm.vmId"), "delete", "scsi0");
        pve.configure(stack.number("vm.vmId"), "delete", "unused0");

        assertThat(stack.failingUp("--refresh").errors()).contains("disks.scsi0", "out of ignoreChanges");
    }

    @Test
    void aRefusedEditOfAnUnfinishedVmOwnsNothing() {
        create(PLAIN);
        pve.configure(ID, "tpmstate0", "local-lvm:1,version=v2.0");
        simulator.faults().on("PUT", ".+/config").answer(500);
        stack.set("vm.onBoot", true).failingUp();
        stack.set("vm.tpm.storage", "shared").failingUp("--skip-preview");

        stack.remove("vm.tpm").up();

        assertThat(config()).containsKey("tpmstate0");
    }

    @Test
    void aLocalIsoThatLeavesTheProgramDoesNotBlockALiveMigration() {
        runWithALocalIso();

        stack.remove("vm.cdroms").set("vm.node", "pve2").up();

        assertThat(pve.node(300)).isEqualTo("pve2");
        stack.assertSettled();
    }

    @Test
    void anEjectedIsoWhoseDriveAwaitsRemovalDoesNotBlockALiveMigration() {
        runWithALocalIso();
        stack.remove("vm.cdroms").up();

        stack.set("vm.node", "pve2").up();

        assertThat(pve.node(300)).isEqualTo("pve2");
        stack.assertSettled();
    }

    @Test
    void aLocalIsoWhoseRemovalByHandIsPendingRefusesALiveMigration() {
        runWithALocalIso();
        pve.configure(300, "delete", "ide2");

        stack.remove("vm.cdroms").set("vm.node", "pve2");

        assertThat(stack.failingPreview("--refresh").errors()).contains("ide2", "Reboot the VM first");
    }

    private void runWithALocalIso() {
        simulator.admin().upload("pve1", "local", "iso", "extra.iso", new byte[2048]);
        stack.resource(
                        "vm",
                        "VirtualMachine",
                        "{vmId: 300, node: pve1, cdroms: {ide2: {fileId: 'local:iso/extra.iso'}}}")
                .up();
    }
}
