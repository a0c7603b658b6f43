package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The drive that holds a seed: its slot, its storage, and what is left when it goes. */
class SeedDriveTest extends VmTest {
    @Test
    void bringsBackProxmoxsOwnDriveWhileItsRemovalIsPending() {
        pve.template(9000, "ide2", "local-lvm:cloudinit");
        create("{cloneFrom: {vmId: 9000}, cloudInit: {delivery: builtin, user: alice}}");
        pve.configure(ID, "delete", "ide2");

        stack.set("vm.cdroms.ide2", Map.of()).up("--refresh");

        assertThat(config().values())
                .filteredOn(text -> text.contains("cloudinit"))
                .hasSize(1);
        stack.assertSettled();
    }

    @Test
    void clearsTheSeedOfAPredecessorThatWasDestroyedByHand() {
        create("{started: false, cloudInit: {user: alice}}");
        pve.delete(pve.path(ID));

        stack.remove("vm.cloudInit").up("--refresh");

        assertThat(allVolumes()).isEmpty();
    }

    @Test
    void aSeedDiskStaysOnItsStorageWhenThatLeavesTheProgram() {
        create(PLAIN);
        stack.set("vm.cloudInit", Map.of("user", "alice", "delivery", "disk", "storage", "local-lvm"))
                .up();

        stack.remove("vm.cloudInit.storage").set("vm.cloudInit.user", "bob").up();

        assertThat(config().get(stack.text("vm.cloudInit.slot"))).startsWith("local-lvm:");
        stack.assertSettled();
    }

    @Test
    void staysProtectedWhenACdromTakesTheSlotOfAnInheritedSeed() {
        pve.template(9100, "protection", true, "ide2", "local-lvm:cloudinit");
        stack.resource("vm", "VirtualMachine", "cloneFrom: {vmId: 9100}").up();

        stack.set("vm.cdroms.ide2.fileId", "none").up();

        assertThat(pve.config(stack.number("vm.vmId")))
                .containsEntry("ide2", "none,media=cdrom")
                .containsEntry("protection", "1");
        stack.assertSettled();
    }

    @Test
    void aSeedDiskTakesTheSlotThatADiskLeaves() {
        create(PLAIN);
        stack.set("vm.disks.virtio15.size", "8G").up();

        stack.remove("vm.disks.virtio15")
                .set("vm.cloudInit", Map.of("user", "alice", "delivery", "disk"))
                .up();

        assertThat(config().get("virtio15")).contains("serial=pulumiseed");
        assertThat(config()).containsKey("unused0");
        stack.assertSettled();
    }

    @Test
    void aCdromInTheSlotOfAHalfRemovedCloudInitDriveLeaksNothing() {
        pve.template(9100, "ide2", "local-lvm:cloudinit");
        simulator.admin().upload("pve1", "shared", "iso", "extra.iso", new byte[2048]);
        stack.resource("vm", "VirtualMachine", "{vmId: 300, node: pve1, cloneFrom: {vmId: 9100}}")
                .up();
        pve.configure(300, "delete", "ide2");

        stack.set("vm.cdroms.ide2.fileId", "shared:iso/extra.iso").up("--refresh");

        assertThat(allVolumes()).noneMatch(volume -> volume.contains("vm-300-cloudinit"));
        stack.assertSettled();
    }

    @Test
    void saysThatProtectionKeepsASeedDiskThatWasNeverPluggedIn() {
        create(PLAIN);
        stack.set("vm.cloudInit", Map.of("user", "alice", "delivery", "disk", "slot", "sata1"))
                .up();

        Run run = stack.remove("vm.cloudInit").set("vm.protection", true).up();

        assertThat(run.warnings()).contains("VM 100 is protected, so its old seed disk stays as unused0");
        assertThat(config()).containsEntry("protection", "1").doesNotContainKey("sata1");
        stack.assertSettled();
    }

    @ParameterizedTest
    @CsvSource({"seed, true", "seed, false", "extra, true", "extra, false"})
    void anIsoOfTheProgramBecomesTheSeedInTheSlotThatACdromLeaves(String before, boolean started) {
        simulator.admin().upload("pve1", "shared", "iso", "extra.iso", new byte[2048]);
        simulator.admin().upload("pve1", "shared", "iso", "seed.iso", new byte[2048]);
        create(PLAIN + "cdroms: {ide2: {fileId: 'shared:iso/%s.iso'}}\nstarted: %s".formatted(before, started));

        stack.remove("vm.cdroms")
                .set("vm.cloudInit", Map.of("fileId", "shared:iso/seed.iso", "slot", "ide2"))
                .up();

        assertThat(config().get("ide2")).startsWith("shared:iso/seed.iso");
        stack.assertSettled();
        stack.remove("vm.cloudInit").set("vm.started", false).up();
        assertThat(config()).doesNotContainKey("ide2");
    }

    @ParameterizedTest
    @CsvSource({"ide2, none", "ide2, shared:iso/seed.iso", "scsi1, none"})
    void aDeviceTakesTheSlotOfTheProgramsOwnSeed(String slot, String medium) {
        simulator.admin().upload("pve1", "shared", "iso", "seed.iso", new byte[2048]);
        create(PLAIN + "cloudInit: {fileId: 'shared:iso/seed.iso', slot: %s}".formatted(slot));

        stack.remove("vm.cloudInit")
                .set("vm.cdroms." + slot, medium.equals("none") ? Map.of() : Map.of("fileId", medium))
                .up();

        assertThat(config().get(slot)).startsWith(medium + ",media=cdrom");
        assertThat(config()).containsEntry("boot", "order=scsi0;net0");
        stack.assertSettled();
    }

    @Test
    void keepsADetachedDiskThatAMigrationGivesTheNameOfTheSeedDisk() {
        create(PLAIN + "node: pve1\ncloudInit: {user: ops, delivery: disk}");
        String seed = config().get(stack.text("vm.cloudInit.slot")).split(",", -1)[0];
        stack.set("vm.disks.scsi1", Map.of("storage", "local-lvm", "size", "4G"))
                .up();
        stack.remove("vm.disks.scsi1").up();
        for (String taken : List.of("vm-100-disk-0", "vm-100-disk-2")) {
            pve.post("/nodes/pve2/storage/local-lvm/content", "vmid", ID, "filename", taken, "size", "1G");
        }

        stack.set("vm.node", "pve2").up();

        assertThat(config()).containsEntry("unused0", seed);
    }
}
