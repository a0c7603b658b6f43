package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The boot order stays right as drives come and go, also while changes are pending. */
class BootOrderTest extends VmTest {
    @Test
    void keepsAPendingBootOrderWhenACdromIsAdded() {
        create(PLAIN);
        pve.configure(ID, "boot", "order=net0;scsi0");

        stack.set("vm.cdroms.scsi1", Map.of()).up();

        assertThat(config()).containsEntry("boot", "order=net0;scsi0");
    }

    @Test
    void returnsToABootOrderThatHasADeclaredCdrom() {
        create(PLAIN + "cdroms: {ide2: {}}\nstarted: false");
        String first = config().get("boot");
        stack.set("vm.bootOrder", List.of("net0")).up();

        stack.remove("vm.bootOrder").up();

        assertThat(config()).containsEntry("boot", first);
        assertThat(first).contains("ide2");
    }

    @Test
    void leavesNoEjectedSeedInTheBootOrder() {
        pve.template(9000, "ide2", "local-lvm:cloudinit", "boot", "order=scsi0");
        create("cloneFrom: {vmId: 9000}");

        stack.set("vm.cloudInit", Map.of("user", "alice", "delivery", "disk")).up();

        assertThat(config()).containsEntry("boot", "order=scsi0");
        stack.assertSettled();
    }

    @Test
    void aSlotKeepsItsPlaceInTheBootOrderWhenADiskReplacesACdrom() {
        pve.template(9100, "sata0", "none,media=cdrom", "boot", "order=scsi0;net0;sata0");
        stack.resource("vm", "VirtualMachine", "cloneFrom: {vmId: 9100}").up();

        stack.set("vm.disks.sata0.size", "4G").up();

        assertThat(pve.config(stack.number("vm.vmId"))).containsEntry("boot", "order=scsi0;net0;sata0");
        stack.assertSettled();
    }

    @Test
    void seesTheNewValueOfAKeyWhoseRemovalIsPendingToo() {
        create(PLAIN + "cdroms: {ide2: {fileId: none}}\nbootOrder: [scsi0, net0, ide2]");
        pve.configure(ID, "delete", "boot");
        // For this, Proxmox stages a shorter boot order, and does not take the removal back.
        pve.configure(ID, "delete", "ide2");

        stack.refresh();

        assertThat(stack.state("vm").inputs().path("bootOrder").toString()).isEqualTo("[\"scsi0\",\"net0\"]");
    }
}
