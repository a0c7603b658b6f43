package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.simulator.image.ImageServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shortest form of each fault that random lives have found. */
class RandomFindingsTest extends VmTest {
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
        create("disks: {sata0: {storage: local-lvm, size: 1G}}");
        stack.remove("vm.disks").up();
        stack.set("vm.disks.sata0.size", "2G").up();

        stack.remove("vm.disks").up();
        pve.power(ID, "stop");

        assertThat(config().values()).contains("local-lvm:vm-100-disk-0", "local-lvm:vm-100-disk-1");
    }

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
    void foretellsOutputsAsProxmoxWillSpellThem() {
        declare(PLAIN + "osType: L26").up();
        assertThat(stack.forecast("vm").path("osType").asText()).isEqualTo("l26");

        stack.remove("vm.networks").up();

        assertThat(stack.forecast("vm").path("bootOrder")).isEqualTo(Values.yaml("[scsi0]"));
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
    void refusesToLeaveAUsbDeviceWithoutASource() {
        create("usbDevices: {usb0: {host: spice}}");

        assertThat(stack.remove("vm.usbDevices.usb0.host").failingPreview().errors())
                .contains("usbDevices.usb0: nothing says which device to pass through");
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
    void saysThatAnIgnoredSizeKeepsALostDiskFromComingBack() {
        stack.resource("vm", "VirtualMachine", "{started: false, disks: {scsi0: {size: 10G}}}")
                .option("vm", "ignoreChanges", List.of("disks.scsi0.size"))
                .up();
        pve.configure(stack.number("vm.vmId"), "delete", "scsi0");

        assertThat(stack.failingUp("--refresh").errors()).contains("disks.scsi0", "out of ignoreChanges");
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
    void thePreviewPromisesNoAddressWhenARebootTakesTheAgentAway() {
        stack.resource("vm", "VirtualMachine", "{rebootOnChange: true, agent: {enabled: true}, networks: {net0: {}}}")
                .resource("user", "VirtualMachine", "description: at ${vm.ipv4Address}")
                .up();

        assertThat(stack.remove("vm.agent").preview().op("user")).isEqualTo("update");
    }

    @Test
    void aSeedDiskTakesTheSlotThatADiskLeaves() {
        create(PLAIN);
        stack.set("vm.disks.scsi30.size", "8G").up();

        stack.remove("vm.disks.scsi30")
                .set("vm.cloudInit", Map.of("user", "alice", "delivery", "disk"))
                .up();

        assertThat(config().get("scsi30")).contains("serial=pulumiseed");
        assertThat(config()).containsKey("unused0");
        stack.assertSettled();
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
    void aLocalIsoThatLeavesTheProgramDoesNotBlockALiveMigration() {
        runWithALocalIso();

        stack.remove("vm.cdroms").set("vm.node", "pve2").up();

        assertThat(pve.node(300)).isEqualTo("pve2");
        stack.assertSettled();
    }

    @Test
    void aLocalIsoWhoseRemovalIsPendingRefusesALiveMigration() {
        runWithALocalIso();
        stack.remove("vm.cdroms").up();

        assertThat(stack.set("vm.node", "pve2").failingPreview().errors()).contains("ide2", "Reboot the VM first");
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

    @Test
    void thePreviewDoesNotPromiseABootOrderWithAnEmptySlotInIt() {
        create(PLAIN);
        pve.configure(ID, "delete", "net0");
        pve.configure(ID, "ide2", "none,media=cdrom");
        stack.remove("vm.networks").up("--refresh");

        stack.set("vm.onBoot", true).up();

        assertThat(config()).containsEntry("boot", "order=scsi0;net0;ide2").doesNotContainKey("net0");
        assertThat(stack.forecast("vm").path("bootOrder")).isEqualTo(Values.UNKNOWN);
    }

    @Test
    void thePreviewDoesNotPromiseTheSizeOfADiskThatGrowsAfterTheReboot() {
        create(PLAIN);
        pve.configure(ID, "ide0", "local-lvm:4");

        stack.set("vm.disks.ide0.size", "12G").set("vm.rebootOnChange", true).up("--refresh");

        assertThat(stack.forecast("vm").at("/disks/ide0/size")).isEqualTo(Values.UNKNOWN);
        assertThat(stack.text("vm.disks.ide0.size")).isEqualTo("12G");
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

    private void runWithALocalIso() {
        simulator.admin().upload("pve1", "local", "iso", "extra.iso", new byte[2048]);
        stack.resource(
                        "vm",
                        "VirtualMachine",
                        "{vmId: 300, node: pve1, cdroms: {ide2: {fileId: 'local:iso/extra.iso'}}}")
                .up();
    }
}
