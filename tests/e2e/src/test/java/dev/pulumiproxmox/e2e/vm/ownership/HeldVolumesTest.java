package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Values;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A volume that another guest holds is never freed, moved or renamed, and never gets two writers unasked. */
class HeldVolumesTest extends VmTest {
    private static final String DATA = "shared:100/vm-100-disk-0.raw";
    private static final String OWNER =
            "{node: pve1, disks: {scsi1: {storage: shared, size: 1G, format: raw}}, started: false}";
    private static final String BORROWER = "{node: pve1, disks: {scsi1: {volume: '" + DATA + "'}}}";

    @Test
    void refusesToDestroyTheOwnerOfADiskThatWasHandedOn() {
        create(OWNER);
        stack.remove("vm.disks").up();
        stack.resource("next", "VirtualMachine", BORROWER).up();
        simulator.requests().clear();

        Run run = stack.remove("vm").failingUp();

        assertThat(run.errors())
                .contains("VM 100 cannot be destroyed", DATA, "VM 101 (next) as scsi1", "Take scsi1 off guest 101");
        assertNoWrite();
        stack.remove("next.disks").set("next.started", false).up();
        assertThat(pve.vmIds()).containsExactly(101);
    }

    @ParameterizedTest
    @CsvSource({
        "snapshot, snapshot \"kept\" of VM 200 as scsi1",
        "pending, VM 200",
        "container, container 200",
        "another node, VM 200"
    })
    void countsEveryKindOfHolder(String how, String named) {
        create(OWNER.replace("raw", "qcow2"));
        String volume = stack.text("vm.disks.scsi1.volume");
        switch (how) {
            case "snapshot" -> {
                pve.vm(200, "scsi1", volume);
                pve.post(pve.path(200) + "/snapshot", "snapname", "kept");
                pve.configure(200, "delete", "scsi1,name");
            }
            case "pending" -> {
                pve.power(pve.vm(200), "start");
                pve.configure(200, "sata1", volume);
            }
            case "container" -> simulator.addContainer(200, "pve1").set("mp0", volume + ",mp=/data");
            default -> pve.vm(200, "node", "pve2", "scsi1", volume);
        }

        assertThat(stack.run("destroy").errors()).contains(volume, named);
        assertThat(pve.volumes("pve1", "shared")).contains(volume);
    }

    @ParameterizedTest
    @CsvSource({"disks.scsi0.storage, shared", "node, pve2", "template, true"})
    void refusesInPreviewToTakeAHeldVolumeFromUnderItsName(String path, String value) {
        create("{node: pve1, disks: {scsi0: {storage: local-lvm, size: 1G}}, started: false}");
        pve.vm(200, "scsi1", "local-lvm:vm-100-disk-0");
        stack.set("vm." + path, Values.yaml(value)).set("vm.cpu.cores", 2);

        assertThat(stack.failingPreview().errors()).contains(path + ": VM 100 cannot be", "VM 200");
        assertThat(stack.failingUp("--skip-preview").errors()).contains("VM 200");
        assertNoWrite();
    }

    @Test
    void refusesInPreviewToReplaceATemplateThatHasLinkedClones() {
        create("{template: true, disks: {scsi0: {storage: shared, size: 1G, format: qcow2}}}");
        pve.post(pve.path(ID) + "/clone", "newid", 200, "full", 0);

        assertThat(stack.set("vm.vmId", 300).failingPreview().errors()).contains("VM 200", "linked clones");
    }

    @Test
    void letsTheOwnerGoOnceTheHolderHasACopy() {
        create(OWNER);
        stack.resource("db", "VirtualMachine", BORROWER).up();
        assertThat(stack.remove("vm").failingUp().errors()).contains("Move Storage");

        pve.post(pve.path(101) + "/move_disk", "disk", "scsi1", "storage", "local-lvm");
        stack.set("db.disks.scsi1", Map.of("size", "1G"));
        assertThat(stack.failingUp().errors()).contains("Remove unused0 from guest 101");
        pve.configure(101, "delete", "unused0");
        stack.up();

        assertThat(allVolumes()).containsExactly("pve1 local-lvm:vm-101-disk-0");
        stack.assertSettled();
    }

    @Test
    void neverGivesAVmTheIdThatWouldMakeAnAttachedVolumeItsOwn() {
        pve.post("/nodes/pve1/storage/local-lvm/content", "vmid", ID, "filename", "vm-100-disk-7", "size", "1G");
        create("disks: {scsi1: {volume: 'local-lvm:vm-100-disk-7'}}");

        stack.destroy();

        assertThat(allVolumes()).containsExactly("pve1 local-lvm:vm-100-disk-7");
    }

    @Test
    void waitsForAHolderThatTheSameRunDestroys() {
        create(OWNER);
        stack.resource("next", "VirtualMachine", BORROWER).up();

        stack.destroy();

        assertThat(allVolumes()).isEmpty();
    }

    @Test
    void destroysTheOldWriterBeforeItsSuccessorStarts() {
        create(OWNER);
        stack.resource("db", "VirtualMachine", BORROWER).up();

        Run run = stack.set("db.description", "2")
                .option("db", "replaceOnChanges", List.of("description"))
                .up();

        assertThat(run.changes()).startsWith("delete-replaced db");
        assertThat(run.warnings()).doesNotContain("two writers");
        stack.assertSettled();
    }

    @Test
    void refusesAForcedReplacementThatWouldStartASecondWriter() {
        create(OWNER);
        stack.resource("db", "VirtualMachine", BORROWER).up();
        simulator.requests().clear();

        assertThat(stack.failingUp("--replace=db").errors()).contains("running VM 101", "deleteBeforeReplace");
        assertNoWrite();
        assertThat(stack.option("db", "deleteBeforeReplace", true)
                        .up("--replace=db")
                        .op("db"))
                .isEqualTo("replace");
    }

    @Test
    void previewsASecondWriterWhoseTemplateIsMadeInTheSameRun() {
        create(OWNER.replace("false", "true"));
        stack.resource("template", "VirtualMachine", "{node: pve1, template: true}")
                .resource("db", "VirtualMachine", BORROWER)
                .set("db.cloneFrom.vmId", "${template.vmId}");

        assertThat(stack.failingPreview().errors()).contains("disks.scsi1: " + DATA, "running VM 100");
    }

    @ParameterizedTest
    @CsvSource({"vmId, 200, vm, db", "vmId, 200, db, vm", "disks.scsi1.storage, local-lvm, vm, db"})
    void previewsThatAVolumeIsAttachedAndFreedInOneRun(String property, String value, String first, String second) {
        create(OWNER);
        stack.resource("db", "VirtualMachine", BORROWER)
                .set("vm." + property, Values.yaml(value))
                .option(second, "dependsOn", List.of("${" + first + "}"));

        assertThat(stack.failingPreview().errors()).contains("the resource db attaches " + DATA, "VM 100 is to be");
    }

    @Test
    void twoVmsThatStartInOneRunBothNeedMultiAttach() {
        create(OWNER);
        stack.resource("first", "VirtualMachine", BORROWER)
                .resource("second", "VirtualMachine", BORROWER)
                .set("second.disks.scsi1.multiAttach", true)
                .option("second", "dependsOn", List.of("${first}"));

        assertThat(stack.failingPreview().errors()).contains("the resource first writes to " + DATA, "on both");
    }

    @Test
    void aResumedVmIsNotStartedOnADiskThatAnotherGuestHasTakenSince() {
        stack.resource("vm", "VirtualMachine", OWNER.replace("false", "true"));
        upKilledAfter(stack, 1, request -> request.isWrite() && request.path().endsWith("/qemu"));
        pve.vm(500, "scsi1", DATA);
        pve.power(500, "start");

        assertThat(stack.failingPreview().errors()).contains(DATA, "running VM 500");
        assertThat(stack.failingUp("--skip-preview").errors()).contains(DATA, "running VM 500");
        assertThat(pve.status(ID)).isEqualTo("stopped");
    }

    @Test
    void startsASecondWriterOnlyIfItsDiskSaysMultiAttach() {
        create(OWNER.replace("false", "true"));
        stack.resource("db", "VirtualMachine", BORROWER);
        assertThat(stack.failingPreview().errors()).contains("disks.scsi1: " + DATA, "running VM 100", "multiAttach");

        stack.set("db.disks.scsi1.multiAttach", true).up();
        stack.assertSettled();

        stack.set("vm.started", false).up();
        assertThat(stack.set("vm.started", true).failingPreview().errors()).contains("running VM 101");
        stack.set("vm.disks.scsi1.multiAttach", true).up();
    }

    @Test
    void refusesToPlugAVolumeThatARunningGuestWritesTo() {
        create(OWNER.replace("false", "true"));
        stack.resource("db", "VirtualMachine", "node: pve1").up();

        stack.set("db.disks.scsi1.volume", DATA);
        assertThat(stack.failingUp("--skip-preview").errors()).contains("running VM 100");
        stack.set("db.disks.scsi1.readOnly", true).up();
    }

    @Test
    void refusesTwoNewWritersInOneProgram() {
        create(OWNER);
        stack.resource("a", "VirtualMachine", BORROWER).resource("b", "VirtualMachine", BORROWER);

        assertThat(stack.failingPreview().errors()).contains("writes to " + DATA + " too");
        stack.failingUp("--skip-preview");
        assertThat(pve.vmIds()).hasSize(2);
    }

    @Test
    void handsAVolumeOverInOneRun() {
        create(OWNER.replace("false", "true"));

        stack.set("vm.started", false)
                .resource("db", "VirtualMachine", BORROWER)
                .option("db", "dependsOn", List.of("${vm}"));

        assertThat(stack.preview().warnings()).contains("must let go of " + DATA, "dependsOn");
        assertThat(stack.up("--skip-preview").warnings()).isEmpty();
        assertThat(pve.status(101)).isEqualTo("running");
    }
}
