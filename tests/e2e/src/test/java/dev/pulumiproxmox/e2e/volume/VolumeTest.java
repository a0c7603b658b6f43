package dev.pulumiproxmox.e2e.volume;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.storage.StorageType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A volume outlives the VMs that attach it, and only its own removal deletes it. */
class VolumeTest extends ClusterTest {
    private static final String USER =
            "disks: {scsi0: {storage: local-lvm, size: 1G}, scsi1: {volume: '${data.volumeId}'}}";

    @ParameterizedTest
    @CsvSource({"DIR,", "DIR,qcow2", "LVM,", "LVMTHIN,", "ZFSPOOL,", "RBD,", "NFS,qcow2", "CIFS,", "BTRFS,", "DRBD,"})
    void livesOnEveryStorageThatAllocates(StorageType type, String format) {
        useCluster(cluster().storage(StorageSpec.of("pool", type).withContent("images")));
        stack.resource(
                        "data",
                        "Volume",
                        "{storage: pool, size: 1G" + (format == null ? "}" : ", format: " + format + "}"))
                .up();
        String id = stack.text("data.volumeId");
        stack.assertSettled();

        assertThat(stack.set("data.size", 2).up().changes()).containsExactly("update data");

        assertThat(List.of(stack.text("data.volumeId"), stack.text("data.size")))
                .containsExactly(id, "2G");
        assertThat(pve.vmIds()).isEmpty();
        stack.assertSettled();
        stack.destroy();
        assertThat(allVolumes()).isEmpty();
    }

    @Test
    void outlivesAVmThatIsDestroyedAndMadeAgain() {
        declare("node: pve2").resource("vm", "VirtualMachine", USER).up();
        String id = stack.text("data.volumeId");

        stack.remove("vm").up();
        assertThat(pve.volumes("pve2", "local-lvm")).containsExactly(id);
        stack.resource("vm", "VirtualMachine", USER).up();

        assertThat(stack.text("vm.node")).isEqualTo("pve2");
        assertThat(pve.config(100).get("scsi1")).startsWith(id);
        stack.assertSettled();
    }

    @Test
    void passesToTheSuccessorOnlyOnceTheOldVmIsGone() {
        declare("").resource("vm", "VirtualMachine", USER).up();

        Run run = stack.set("vm.description", "2")
                .option("vm", "replaceOnChanges", List.of("description"))
                .up();

        assertThat(run.changes()).startsWith("delete-replaced vm").noneMatch(step -> step.endsWith("data"));
        assertThat(stack.text("vm.disks.scsi1.volume")).isEqualTo(stack.text("data.volumeId"));
    }

    @Test
    void growsThroughTheRunningVmThatHoldsIt() {
        declare("").resource("vm", "VirtualMachine", USER).up();
        simulator.requests().clear();

        assertThat(stack.set("data.size", "3G").up().changes()).containsExactly("update data");

        assertThat(simulator.requests().writes())
                .extracting(LoggedRequest::path)
                .singleElement()
                .asString()
                .endsWith("/qemu/100/resize");
        assertThat(pve.config(100).get("scsi1")).contains("size=3G");
        stack.assertSettled();
    }

    @ParameterizedTest
    @CsvSource({
        "data.size, 512M, cannot shrink",
        "data.storage, shared, Add a second Volume",
        "data.node, pve2, Add a second Volume",
        "data.format, qcow2, Add a second Volume",
        "data.ownerId, 9999, Add a second Volume",
        "vm.node, pve2, cannot leave node",
        "vm.template, true, cannot become part of a template",
        "vm.vmId, 999999999, kept for volumes"
    })
    void refusesInPreviewWhatWouldLoseIt(String path, String value, String error) {
        declare("node: pve1").resource("vm", "VirtualMachine", USER).up();
        simulator.requests().clear();
        stack.set(path, Values.yaml(value));

        assertThat(stack.failingPreview().errors()).contains(error);
        assertThat(stack.failingUp("--skip-preview").errors()).contains(error);
        assertThat(simulator.requests().writes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "storage: locl-lvm | Did you mean",
                "storage: local | does not take images",
                "format: qcow2 | has no qcow2 disks",
                "node: pve9 | has no node",
                "ownerId: 200 | guest 200 would free",
                "size: big | not a size",
                "storage: san | cannot allocate"
            })
    void refusesInPreviewOneThatCannotBeMade(String property, String error) {
        useCluster(cluster().storage(StorageSpec.of("san", StorageType.ISCSI)));
        pve.vm(200);

        assertThat(declare(property).failingPreview().errors()).contains(error);
    }

    @Test
    void refusesInPreviewToGrowAVmdkFile() {
        declare("{storage: shared, format: vmdk}").up();

        assertThat(stack.set("data.size", "2G").failingPreview().errors()).contains("cannot grow a vmdk");
    }

    @Test
    void isNotDeletedWhileAGuestHoldsIt() {
        declare("").up();
        pve.vm(200, "node", stack.text("data.node"), "scsi1", stack.text("data.volumeId"));

        assertThat(stack.run("destroy").errors()).contains("cannot be deleted", "VM 200");
        assertThat(stack.resources()).containsExactly("data");
    }

    @Test
    void keepsAnAutomaticIdOffItsOwner() {
        declare("ownerId: 100").resource("vm", "VirtualMachine", USER).up();

        assertThat(pve.vmIds()).containsExactly(101);
    }

    @Test
    void isResumedAfterAKillAndSharedWithNoOtherStack() {
        declare("");
        upKilledBeforeSaving(stack, "data");

        newStack().resource("data", "Volume", "{storage: local-lvm, size: 1G}").up();
        assertThat(stack.set("data.size", "2G").up().infos()).contains("Resuming");

        assertThat(allVolumes()).hasSize(2);
        assertThat(stack.text("data.size")).isEqualTo("2G");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/qemu", "/resize"})
    void leavesNoTemporaryVmAfterAKill(String path) {
        declare("").up();
        stack.set("data.size", "2G");
        assertThat(upKilledAfter(
                        stack, 1, request -> request.isWrite() && request.path().endsWith(path)))
                .isTrue();

        stack.up("--refresh");

        assertThat(pve.vmIds()).isEmpty();
        assertThat(stack.text("data.size")).isEqualTo("2G");
    }

    @Test
    void importsByItsIdAndShowsThatItIsGone() {
        String id = pve.post(
                        "/nodes/pve2/storage/local-lvm/content", "vmid", 9999, "filename", "vm-9999-pv", "size", "8G")
                .asText();

        assertThat(stack.importResource("data", "Volume", " " + id).succeeded()).isTrue();
        assertThat(stack.text("data.node")).isEqualTo("pve2");
        stack.assertSettled();
        assertThat(simulator.requests().writes()).isEmpty();

        pve.delete("/nodes/pve2/storage/local-lvm/content/" + id);
        assertThat(stack.preview("--refresh").op("data")).isEqualTo("create");
    }

    @Test
    void keepsAnImportedDiskWhenTheVmThatItIsNamedForLeaves() {
        stack.resource("vm", "VirtualMachine", "disks: {scsi0: {storage: local-lvm, size: 1G}}")
                .up();
        stack.importResource("data", "Volume", "local-lvm:vm-100-disk-0");

        assertThat(stack.remove("vm").failingUp().errors()).contains("is the Volume data");
    }

    @Test
    void aLunIsAttachedByItsIdAndNeverAllocatedOrFreed() {
        useCluster(cluster().storage(StorageSpec.of("san", StorageType.ISCSI)));
        String lun = simulator.addLun("san", 10);
        stack.resource("vm", "VirtualMachine", "disks: {scsi1: {volume: '" + lun + "'}}")
                .up();
        stack.set("vm.node", "pve2").up();
        stack.assertSettled();

        stack.destroy();

        assertThat(pve.volumes("pve1", "san")).containsExactly(lun);
    }

    @Test
    void growsBesideOthersOfTheSameVm() {
        List<String> names = List.of("a", "b", "c", "d");
        stack.resource("vm", "VirtualMachine", "");
        for (String name : names) {
            stack.resource(name, "Volume", "{storage: shared, size: 1G}")
                    .set("vm.disks.scsi" + names.indexOf(name) + ".volume", "${" + name + ".volumeId}");
        }
        stack.up();
        simulator
                .faults()
                .on(LoggedRequest::isWrite)
                .before(() -> pve.configure(100, "description", "Edited meanwhile"));

        names.forEach(name -> stack.set(name + ".size", "2G"));
        stack.up();

        assertThat(names).allMatch(name -> stack.text(name + ".size").equals("2G"));
    }

    @Test
    void isNotGrownAsAFileThatAGuestOnASilentNodeMayHaveOpen() {
        declare("{storage: shared, format: qcow2}").up();
        pve.power(pve.vm(200, "node", "pve2", "scsi1", stack.text("data.volumeId")), "start");
        simulator.nodeDown("pve2");
        simulator.requests().clear();

        assertThat(stack.set("data.size", "2G").failingPreview().errors()).contains("node pve2 does not answer");
        assertThat(stack.failingUp("--skip-preview").errors()).contains("node pve2 does not answer");
        assertThat(simulator.requests().writes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"false,false,false", "true,false,false", "false,true,false", "true,true,false", "true,false,true"})
    void keepsItsDataThroughAForcedReplacement(boolean attached, boolean deleteFirst, boolean renamed) {
        declare("node: pve1").option("data", "deleteBeforeReplace", deleteFirst);
        if (attached) stack.resource("vm", "VirtualMachine", USER);
        stack.up();
        String id = stack.text("data.volumeId");
        String data = simulator.volume("pve1", id).dataId();
        if (renamed) stack.rename("data", "files").up();

        Run run = stack.run("up", "--replace=" + (renamed ? "files" : "data"));

        assertThat(simulator.volume("pve1", id).dataId()).isEqualTo(data);
        assertThat(run.errors() + run.warnings()).contains(id).containsAnyOf("not replaced", "stays with its data");
        if (!renamed) {
            stack.up();
            assertThat(allVolumes())
                    .filteredOn(volume -> volume.contains("-pulumi-"))
                    .containsExactly("pve1 " + id);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void keepsItsDataIfOneRunRenamesAndReplacesIt(boolean deleteFirst) {
        declare("node: pve1").option("data", "deleteBeforeReplace", deleteFirst).up();
        String id = stack.text("data.volumeId");
        String data = simulator.volume("pve1", id).dataId();

        Run run = stack.rename("data", "files")
                .option("files", "replaceOnChanges", List.of("size"))
                .set("files.size", "8G")
                .run("up");

        assertThat(simulator.volume("pve1", id).dataId()).isEqualTo(data);
        assertThat(run.errors() + run.warnings())
                .contains(id)
                .contains(deleteFirst ? "not replaced" : "stays with its data");
    }

    @Test
    void leavesItsOldNameToAnotherVolume() {
        declare("").up();
        stack.rename("data", "files").up();

        stack.option("files", "aliases", null);
        declare("").option("data", "dependsOn", List.of("${files}")).up();

        assertThat(stack.text("data.volumeId")).isNotEqualTo(stack.text("files.volumeId"));
    }

    @Test
    void warnsOfTwoResourcesThatAreOneDisk() {
        declare("").up();
        stack.importResource("again", "Volume", stack.text("data.volumeId"));

        assertThat(stack.option("again", "dependsOn", List.of("${data}"))
                        .preview()
                        .warnings())
                .contains("again and data are one disk");
    }

    @Test
    void drawsTheCloneOfALocalTemplateToItsNode() {
        pve.template(9000);

        declare("node: pve2")
                .resource(
                        "vm",
                        "VirtualMachine",
                        "{cloneFrom: {vmId: 9000}, disks: {scsi1: {volume: '${data.volumeId}'}}}")
                .up();

        assertThat(stack.text("vm.node")).isEqualTo("pve2");
        stack.assertSettled();
    }

    @Test
    void livesWithThePrivilegesThatTheManualLists() {
        simulator.pveum("pveum role add Disks --privs Datastore.AllocateSpace,Datastore.Audit,VM.Config.Disk");
        stack.env(
                "PROXMOX_VE_API_TOKEN",
                simulator.token("narrow", "/storage/local-lvm", "Disks", "/vms/999999999", "Disks"));
        assertThat(declare("").up().warnings()).contains("lacks Datastore.Allocate");
        stack.assertSettled();

        runCommandsIn(stack.set("data.size", "2G").failingPreview().errors());
        stack.up();
        runCommandsIn(stack.run("destroy").errors());
        stack.destroy();

        assertThat(allVolumes()).isEmpty();
    }

    private Stack declare(String property) {
        stack.resource("data", "Volume", "{storage: local-lvm, size: 1G}");
        if (!property.isEmpty()) Values.yaml(property).forEachEntry((key, value) -> stack.set("data." + key, value));
        return stack;
    }
}
