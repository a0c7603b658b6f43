package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.simulator.image.ImageServer;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Disks whose changes wait for a reboot can be grown, moved and removed without losing a volume. */
class PendingDisksTest extends VmTest {
    @Test
    void growsAnImageThatWaitsToBePluggedInAfterTheReboot() {
        String image = simulator.admin().upload("pve1", "shared", "import", "a.qcow2", ImageServer.blankQcow2(2));
        create(PLAIN);

        Run run = stack.set("vm.disks.sata0", Map.of("fileId", image, "size", "8G"))
                .up();

        assertThat(run.warnings()).contains("disks.sata0.size: the change waits for a reboot");
        stack.assertSettled();
        stack.set("vm.rebootOnChange", true).up();
        assertThat(config().get("sata0")).endsWith("size=8G");
        stack.assertSettled();
    }

    @Test
    void growsADiskWhoseOptionsArePending() {
        create(PLAIN);

        stack.set("vm.disks.scsi0.size", "20G")
                .set("vm.disks.scsi0.discard", true)
                .up();

        assertThat(config().get("scsi0")).endsWith("discard=on,size=20G");
        stack.assertSettled();
    }

    @Test
    void neverLeavesPendingOptionsOnAVolumeThatWasMovedAway() {
        create(PLAIN);
        String data = simulator.dataId(ID, "scsi0");

        stack.set("vm.disks.scsi0.storage", "shared")
                .set("vm.disks.scsi0.discard", true)
                .up();
        Run back = stack.set("vm.disks.scsi0.storage", "local-lvm").up();
        pve.power(ID, "stop");

        assertThat(back.warnings()).contains("disks.scsi0.storage: the change waits for a reboot");
        assertThat(config().get("scsi0")).startsWith("shared:").contains("discard=on");
        stack.up("--refresh");
        assertThat(config().get("scsi0")).startsWith("local-lvm:");
        assertThat(simulator.dataId(ID, "scsi0")).isEqualTo(data);
    }

    @Test
    void keepsBothVolumesOfASlotThatIsRemovedWhileOneWaitsForTheOther() {
        create("disks: {sata0: {storage: local-lvm, size: 2G}}");
        stack.remove("vm.disks").up();
        stack.set("vm.disks.sata0.size", "1G").up();

        stack.remove("vm.disks").up();
        pve.power(ID, "stop");

        assertThat(config().values()).contains("local-lvm:vm-100-disk-0", "local-lvm:vm-100-disk-1");
    }
}
